package io.pumphouse.model.plan;

/**
 * The limits that a runtime gives each pipeline.
 *
 * @param spoolBytes the backlog that one reader or sink may hold before its feeders wait
 * @param deadLetterBytes the dead letters that one pump or writer may hold before it stops
 */
public record RuntimeSettings(long checkpointMillis, long spoolBytes, long deadLetterBytes) {
    public static final RuntimeSettings DEFAULT = new RuntimeSettings(1000, 1L << 30, 256L << 20);
}
