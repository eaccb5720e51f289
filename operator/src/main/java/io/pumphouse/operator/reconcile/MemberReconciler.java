package io.pumphouse.operator.reconcile;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.operator.planning.Planned;
import io.pumphouse.operator.planning.PlannedRuntime;
import io.pumphouse.operator.planning.PlanningLoop;
import io.pumphouse.operator.rollout.Obstacle;
import io.pumphouse.operator.rollout.Rollouts;
import io.pumphouse.operator.rollout.RuntimeView;
import io.pumphouse.operator.status.MemberStatuses;
import io.pumphouse.operator.status.StatusWriter;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Writes the status of pumps or of writers. */
public final class MemberReconciler<R extends CustomResource<?, MemberStatus>> extends PlannedReconciler<R> {
    private final Rollouts rollouts;
    private final StatusWriter statuses;

    public MemberReconciler(
            Class<R> type, MemberId.Kind kind, PlanningLoop loop, Rollouts rollouts, StatusWriter statuses) {
        super(type, loop);
        this.rollouts = rollouts;
        this.statuses = statuses;
        rollouts.onChange((runtime, affected) -> loop.latest()
                .membersIn(Set.of(runtime))
                .map(ResourceId::member)
                .filter(member -> member.kind() == kind && affected.test(member))
                .forEach(member -> wake(member.name())));
    }

    @Override
    Optional<Duration> act(R resource, Verdict verdict, Planned planned) {
        MemberId id = ResourceId.of(resource).member();
        Optional<PlannedRuntime> runtime = Optional.ofNullable(verdict.member())
                .map(Verdict.Member::runtime)
                .map(planned.runtimes()::get);
        String pipeline = runtime.map(found -> found.pipelines().get(id)).orElse(null);
        return runtime.map(found -> view(found.plan().runtime(), planned))
                .orElse(Optional.of(RuntimeView.NO_POD))
                .map(view -> new MemberStatuses(id, verdict, pipeline, view, planned.listener(resource))
                        .next(resource.getMetadata().getGeneration(), resource.getStatus(), Instant.now()))
                .flatMap(status -> statuses.write(resource, status));
    }

    private Optional<RuntimeView> view(QualifiedName runtime, Planned planned) {
        String refusal = planned.uncreated().get(runtime);
        return refusal == null
                ? rollouts.view(runtime)
                : Optional.of(new RuntimeView(
                        0, null, new Obstacle("RequestRefused", "it cannot be created: " + refusal, false)));
    }
}
