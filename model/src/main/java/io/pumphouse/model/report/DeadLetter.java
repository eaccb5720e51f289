package io.pumphouse.model.report;

import org.jspecify.annotations.Nullable;

/**
 * A bad row, as it is kept and listed.
 *
 * @param id its place among its member's dead letters
 * @param origin where the row came from, such as "orders.csv line 17"
 * @param raw the record as the source gave it; for a row that no source gave, its values as text
 */
public record DeadLetter(
        long id,
        long timeMicros,
        Cause cause,
        String message,
        String origin,
        @Nullable Long rowtimeMicros,
        byte[] raw) {
    public enum Cause {
        UNPARSABLE,
        LATE,
        TOO_FAR_AHEAD,
        EXPRESSION,
        REFUSED_BY_SINK
    }
}
