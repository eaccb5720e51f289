package io.pumphouse.importer.script;

/**
 * The text of a script, with the name by which messages refer to it.
 *
 * @param standsAt for text that is not in the file, the line at which all messages about it point; otherwise 0
 */
public record Script(String file, int standsAt, String text) {
    public Script(String file, String text) {
        this(file, 0, text);
    }
}
