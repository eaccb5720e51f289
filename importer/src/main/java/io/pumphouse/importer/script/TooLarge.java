package io.pumphouse.importer.script;

/** Ends the whole import, since the scripts are past a limit. */
public final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TooLarge(String message) {
        super(message, null, false, false);
    }
}
