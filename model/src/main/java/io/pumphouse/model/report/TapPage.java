package io.pumphouse.model.report;

import java.util.List;

/**
 * The rows that have passed since a tap was last read. No text in it holds a secret.
 *
 * @param dropped how many more passed than it could hold
 * @param fresh the pod did not know this tap, so it has seen no earlier row
 * @param notes what the rows leave out
 */
public record TapPage(List<Rows> runs, long dropped, boolean fresh, List<String> notes) {
    /** Followed by {@code KIND/NAMESPACE/NAME?tap=ID}. GET opens and reads the tap, and DELETE closes it. */
    public static final String PATH = "/taps/";

    /** Rows that have the same columns. */
    public record Rows(List<String> columns, List<Row> rows) {}

    /** Each value is JSON text, which keeps every digit of a number. */
    public record Row(long rowtimeMicros, List<String> values) {}
}
