package io.pumphouse.importer.script;

/** A line of a script, from 1. */
public record Place(String file, int line) {
    public Place below(int lines) {
        return new Place(file, line + lines);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
