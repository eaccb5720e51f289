package io.pumphouse.cli.manifest;

import java.util.Comparator;

/**
 * Something wrong in a file. It never quotes a value that could be secret.
 *
 * @param line 0 when it is about the whole file
 * @param column from 1; 0 when it is not known
 * @param subject such as {@code Pump/count-orders}; empty when no resource could be read
 */
public record Finding(String file, int line, int column, String subject, String message, boolean isError) {
    public static final Comparator<Finding> BY_PLACE =
            Comparator.comparing(Finding::file).thenComparingInt(Finding::line);

    public Finding(String file, int line, String subject, String message, boolean isError) {
        this(file, line, 0, subject, message, isError);
    }

    Finding atColumn(int number) {
        return new Finding(file, line, number, subject, message, isError);
    }

    public static Finding error(String file, int line, String message) {
        return new Finding(file, line, "", message, true);
    }

    @Override
    public String toString() {
        return file + (line == 0 ? "" : ":" + line) + ": " + (subject.isEmpty() ? "" : subject + ": ")
                + (isError ? "" : "warning: ") + message + (column == 0 ? "" : " (column " + column + ")");
    }
}
