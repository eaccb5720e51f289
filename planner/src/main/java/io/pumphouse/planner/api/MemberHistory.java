package io.pumphouse.planner.api;

import org.jspecify.annotations.Nullable;

/**
 * What the planner remembers of a pump or writer.
 *
 * @param epoch the highest that was in force
 * @param hasRun a plan has told it to run, so it may have state
 * @param footprint how it was last planned; null if it never was
 * @param joinedAtMillis when its pipeline last changed members, until it first runs
 * @param deletedAtMillis when it was found to be gone
 */
public record MemberHistory(
        long epoch,
        boolean hasRun,
        @Nullable Footprint footprint,
        @Nullable Long joinedAtMillis,
        @Nullable Long deletedAtMillis) {}
