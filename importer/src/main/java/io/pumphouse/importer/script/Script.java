package io.pumphouse.importer.script;

/** The text of a script, with the name and the first line by which messages refer to it. */
public record Script(String file, int firstLine, String text) {
    public Script(String file, String text) {
        this(file, 1, text);
    }
}
