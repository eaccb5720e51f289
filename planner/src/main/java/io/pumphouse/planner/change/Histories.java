package io.pumphouse.planner.change;

import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.ResourceId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** What was remembered of each pump and writer. */
public final class Histories {
    /** As long as a pod keeps the state of a member that its plan no longer has. */
    private static final Duration KEPT_AFTER_DELETE = Duration.ofDays(7);

    private final Map<ResourceId, MemberHistory> known = new HashMap<>();
    private final long nowMillis;

    public Histories(Accepted before, Instant now) {
        nowMillis = now.toEpochMilli();
        before.members().forEach((id, history) -> {
            Long deletedAt = history.deletedAtMillis();
            if (deletedAt == null || nowMillis - deletedAt < KEPT_AFTER_DELETE.toMillis()) {
                known.put(id, history);
            }
        });
    }

    MemberHistory of(ResourceId id) {
        return known.getOrDefault(id, MemberHistory.NONE);
    }

    /** Those that are gone but still have state, to which a new member of the same name is heir. */
    Map<ResourceId, MemberHistory> deleted(Set<ResourceId> existing) {
        Map<ResourceId, MemberHistory> deleted = new TreeMap<>();
        known.forEach((id, was) -> {
            if (!existing.contains(id) && was.hasRun()) {
                long since = Objects.requireNonNullElse(was.deletedAtMillis(), nowMillis);
                deleted.put(id, new MemberHistory(was.epoch(), was.ranEpoch(), was.footprint(), true, null, since));
            }
        });
        return deleted;
    }
}
