package io.pumphouse.planner.api;

import java.util.List;
import java.util.stream.Stream;

/**
 * An error or a warning. It never quotes a secret.
 *
 * @param field the path from the manifest's root, such as [spec, options, TOPIC] or [spec, optionsFrom, 0]; its last
 *     parts may be absent from the manifest
 * @param line within the field's text, from 1; 0 when the problem is about the whole field
 * @param column within that line, from 1; or 0
 * @param message the cause and the fix
 */
public record Problem(Reason reason, List<String> field, int line, int column, String message) {
    /** A problem with the field at this path below {@code spec}. */
    public static Problem at(Reason reason, String message, String... path) {
        return new Problem(
                reason, Stream.concat(Stream.of("spec"), Stream.of(path)).toList(), 0, 0, message);
    }

    /** The message, led by its place in the field when it has one: for status, where there is no file to point at. */
    public String describe() {
        return line == 0 ? message : String.join(".", field) + " line " + line + ", column " + column + ": " + message;
    }
}
