package io.pumphouse.model.plan;

/** A unit that a time is rounded down to, in UTC. A week starts on Monday. */
public enum TimeGrain {
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR
}
