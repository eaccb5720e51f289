package io.pumphouse.importer.script;

/** How much is accepted. */
public final class Limits {
    /** Of all the scripts together. */
    public static final int SCRIPT_BYTES = 4 * 1024 * 1024;

    public static final int STATEMENTS = 5_000;
    public static final int NESTING = 50;
    public static final int NAME_LENGTH = 128;
    public static final int COLUMNS = 1_000;

    /** Of one object. */
    public static final int OPTIONS = 1_000;

    /** Different ones, in all the scripts. */
    public static final int CREDENTIALS = 500;

    /** Views, functions and brackets within each other, as one pump meets them. */
    public static final int EXPANSION_DEPTH = 200;

    /** Characters read and written while views and functions are expanded, over all pumps. */
    public static final long EXPANSION_SIZE = 64L * 1024 * 1024;

    private Limits() {}
}
