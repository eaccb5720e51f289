package io.pumphouse.planner.change;

import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Footprint;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.resolve.Inputs;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What was remembered of each pump and writer. */
final class Histories {
    /** As long as a pod keeps the state of a member that its plan no longer has. */
    private static final Duration KEPT_AFTER_DELETE = Duration.ofDays(7);

    private final Map<ResourceId, MemberHistory> stored;
    private final long nowMillis;

    Histories(Accepted before, Instant now) {
        stored = before.members();
        nowMillis = now.toEpochMilli();
    }

    MemberHistory of(ResourceId id) {
        MemberHistory history = stored.get(id);
        return history == null || isExpired(history) ? MemberHistory.NONE : history;
    }

    Stream<ResourceId> expired() {
        return stored.entrySet().stream()
                .filter(entry -> isExpired(entry.getValue()))
                .map(Map.Entry::getKey);
    }

    private boolean isExpired(MemberHistory history) {
        Long deletedAt = history.deletedAtMillis();
        return deletedAt != null && nowMillis - deletedAt >= KEPT_AFTER_DELETE.toMillis();
    }

    /** Notes where each member was, since one that is paused stays there. */
    void occupy(Inputs inputs) {
        for (ResourceId id : inputs.ids()) {
            Footprint last = of(id).footprint();
            if (last != null) {
                inputs.reach(id.namespace()).occupy(last);
            }
        }
    }

    /** Those that are gone but still have state, to which a new member of the same name is heir. */
    Map<ResourceId, MemberHistory> deleted(Inputs inputs) {
        Map<ResourceId, MemberHistory> deleted = new TreeMap<>();
        stored.forEach((id, was) -> {
            if (inputs.plans(id.namespace()) && !inputs.ids().contains(id) && of(id).hasRun()) {
                long since = Objects.requireNonNullElse(was.deletedAtMillis(), nowMillis);
                deleted.put(id, new MemberHistory(was.epoch(), was.ranEpoch(), was.footprint(), true, null, since));
            }
        });
        return deleted;
    }
}
