package io.pumphouse.importer.script;

import java.util.List;

/**
 * Something that the user should know. It never quotes a value from the script, which could be a password.
 *
 * @param isError something was left out or guessed, so the manifests need work
 * @param example lines of SQL to add to the script
 */
public record Note(Place place, boolean isError, String message, List<String> example) {
    @Override
    public String toString() {
        return place + ": " + (isError ? "" : "warning: ") + message;
    }
}
