package io.pumphouse.cli.console;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Ends a command with exit code 1 and a message that gives the cause and the fix. */
public final class CommandFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CommandFailure(String message) {
        super(message);
    }

    /** Adds the cause where an exception's message is only a file's name. */
    public static String describe(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return failure.getMessage() + ": permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + ": no such file or folder";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return failure.getMessage() + ": a file is there, not a folder";
        }
        return String.valueOf(failure.getMessage());
    }
}
