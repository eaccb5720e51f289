package io.pumphouse.cli.console;

/** How a command ends. */
public final class ExitCode {
    public static final int OK = 0;
    public static final int FAILED = 1;
    public static final int INCOMPLETE = 2;
    public static final int DEAD_LETTERS = 3;

    private ExitCode() {}
}
