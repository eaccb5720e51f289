package io.pumphouse.model.plan;

import org.jspecify.annotations.Nullable;

/**
 * How a source's rows get their ROWTIME, and how its watermark moves.
 *
 * @param column a TIMESTAMP column, or null for the time of arrival
 */
public record RowtimePlan(
        @Nullable String column,
        long latenessMillis,
        long idleAfterMillis,
        boolean advanceWhenIdle,
        long maxAheadMillis) {
    public static final RowtimePlan ARRIVAL = new RowtimePlan(null, 5_000, 30_000, false, 3_600_000);
}
