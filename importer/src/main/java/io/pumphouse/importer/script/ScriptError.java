package io.pumphouse.importer.script;

/** Ends the conversion of one statement; the others go on. */
public final class ScriptError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Place place;

    public ScriptError(Place place, String message) {
        super(message, null, false, false);
        this.place = place;
    }

    public Place place() {
        return place;
    }
}
