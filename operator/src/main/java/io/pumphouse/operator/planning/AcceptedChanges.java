package io.pumphouse.operator.planning;

import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.Differences;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What turns one state of what is accepted into a later one: drop some resources, then put some in. */
record AcceptedChanges(List<ResourceId> dropped, Accepted put) {
    static AcceptedChanges between(Accepted earlier, Accepted later) {
        Set<ResourceId> changed = new TreeSet<>(Differences.between(earlier.definitions(), later.definitions()));
        changed.addAll(Differences.between(earlier.members(), later.members()));
        Map<ResourceId, Definition> definitions = new TreeMap<>();
        Map<ResourceId, MemberHistory> members = new TreeMap<>();
        for (ResourceId id : changed) {
            definitions.compute(id, (unused, none) -> later.definitions().get(id));
            members.compute(id, (unused, none) -> later.members().get(id));
        }
        return new AcceptedChanges(List.copyOf(changed), new Accepted(later.version(), definitions, members));
    }

    Accepted appliedTo(Accepted earlier) {
        Accepted kept = Accepted.merge(List.of(earlier));
        dropped.forEach(kept.definitions()::remove);
        dropped.forEach(kept.members()::remove);
        return Accepted.merge(List.of(kept, put));
    }
}
