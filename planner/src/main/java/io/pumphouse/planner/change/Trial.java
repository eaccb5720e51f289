package io.pumphouse.planner.change;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.planner.api.Footprint;
import io.pumphouse.planner.api.Listener;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.resolve.Inputs;
import io.pumphouse.planner.resolve.Reach;
import io.pumphouse.planner.resolve.ResolvedMember;
import io.pumphouse.planner.resolve.Resolver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One choice of versions, and what is wrong with each resource under it when the others' wiring is left aside. */
final class Trial {
    final Resolver resolver;
    final Histories histories;
    private final Map<ResourceId, Footprint> footprints = new HashMap<>();

    Trial(Inputs inputs, Histories histories, Predicate<ResourceId> held) {
        this.resolver = new Resolver(inputs, held);
        this.histories = histories;
    }

    List<Problem> errors(ResourceId id) {
        if (!id.isMember() || !resolver.member(id).isValid()) {
            return resolver.checked(id, Set.of()).findings().errors();
        }
        QualifiedName runtime = homeOf(id);
        // Where a writer runs is known only once the pumps are placed.
        return runtime == null || id.kind() == ResourceKind.WRITER ? List.of() : errorsIn(id, runtime);
    }

    /** For a valid member. */
    List<Problem> errorsIn(ResourceId id, QualifiedName runtime) {
        ResolvedMember member = resolver.member(id);
        List<Problem> forbidden = resolver.placementErrors(member, runtime);
        return forbidden.isEmpty()
                ? StateLoss.of(
                                member,
                                footprint(id, runtime),
                                histories.of(id),
                                resolver.inputs().hasNeverRead(id))
                        .stream()
                        .toList()
                : forbidden;
    }

    /** The runtime that a pump names, or the one in which a writer last was. */
    @Nullable
    QualifiedName homeOf(ResourceId id) {
        Footprint last = histories.of(id).footprint();
        if (id.kind() == ResourceKind.PUMP) {
            return resolver.member(id).links().runtime();
        }
        return last == null ? null : last.runtime();
    }

    /** For a valid member. */
    Footprint footprint(ResourceId id, QualifiedName runtime) {
        Footprint footprint = footprints.get(id);
        if (footprint == null || !footprint.runtime().equals(runtime)) {
            footprint = resolver.member(id)
                    .footprint(resolver.runtime(runtime), resolver.inputs().mode());
            footprints.put(id, footprint);
            noteReach(id, footprint);
        }
        return footprint;
    }

    private void noteReach(ResourceId id, Footprint footprint) {
        Reach reach = resolver.inputs().reach(id.namespace());
        reach.occupy(footprint);
        for (Listener listener : resolver.member(id).listeners()) {
            reach.join(listener.owner().namespace());
            if (resolver.inputs().mode() == PlanningMode.LOCAL) {
                reach.contend("the ports of this machine");
            }
        }
        if (rewinds(id)) {
            // It waits for the windows downstream, and no planning looks upstream.
            reach.keepPlanning();
        }
    }

    /** Whether a valid pump would read again what it has already read. */
    boolean rewinds(ResourceId id) {
        ResolvedMember member = resolver.member(id);
        MemberHistory history = histories.of(id);
        return member.plan() instanceof PumpPlan pump
                && pump.from() != null
                && pump.from().kind() != StartPosition.Kind.LATEST
                && history.hasRun()
                && !history.keepsStateAt(pump.epoch())
                && (member.started() || pump.epoch() > history.epoch())
                && !pump.inputs().stream().allMatch(StreamPlan::isNative);
    }

    /** Whether a member is valid and changes nothing for the others. */
    boolean isAsBefore(ResourceId id) {
        if (!errors(id).isEmpty()) {
            return false;
        }
        QualifiedName runtime = homeOf(id);
        return runtime != null
                && errorsIn(id, runtime).isEmpty()
                && !rewinds(id)
                && footprint(id, runtime).isWiredLike(histories.of(id).footprint());
    }
}
