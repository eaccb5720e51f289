package io.pumphouse.planner.api;

import org.jspecify.annotations.Nullable;

/**
 * What the planner remembers of a pump or writer.
 *
 * @param epoch the highest that was in force
 * @param ranEpoch the last at which a plan told it to run; null if none has
 * @param footprint how it was last planned; null if it never was
 * @param paused it could not be planned the last time
 * @param settling null once rows have entered its pipeline
 * @param deletedAtMillis when it was found to be gone
 */
public record MemberHistory(
        long epoch,
        @Nullable Long ranEpoch,
        @Nullable Footprint footprint,
        boolean paused,
        @Nullable Settling settling,
        @Nullable Long deletedAtMillis) {
    public static final MemberHistory NONE = new MemberHistory(0, null, null, false, null, null);

    /** Since when a new pipeline has had the started members whose digest is {@code membership}. */
    public record Settling(String membership, long sinceMillis) {}

    public boolean hasRun() {
        return ranEpoch != null;
    }

    /** Whether it has state that it would keep under a spec with this epoch. */
    public boolean keepsStateAt(long specEpoch) {
        return ranEpoch != null && Math.max(epoch, specEpoch) <= ranEpoch;
    }
}
