package io.pumphouse.operator.reconcile;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.report.Phase;
import io.pumphouse.operator.cluster.Cluster;
import io.pumphouse.operator.cluster.Ownership;
import io.pumphouse.operator.planning.Planned;
import io.pumphouse.operator.planning.PlannedRuntime;
import io.pumphouse.operator.planning.PlanningLoop;
import io.pumphouse.operator.rollout.Rollouts;
import io.pumphouse.operator.rollout.RuntimeView;
import io.pumphouse.operator.status.RuntimeStatuses;
import io.pumphouse.operator.status.StatusWriter;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.api.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Rolls out a runtime, polls its pod and writes its status. No other reconciler touches a workload. */
public final class RuntimeReconciler extends PlannedReconciler<PumpRuntime> {
    private static final Duration STEADY = Duration.ofSeconds(2);
    private static final Duration CHANGING = Duration.ofMillis(400);

    private final Rollouts rollouts;
    private final StatusWriter statuses;

    public RuntimeReconciler(Cluster cluster, PlanningLoop loop, Rollouts rollouts, StatusWriter statuses) {
        super(PumpRuntime.class, loop);
        this.rollouts = rollouts;
        this.statuses = statuses;
        Stream.of(
                        cluster.secrets(),
                        cluster.statefulSets(),
                        cluster.claims(),
                        cluster.networkPolicies(),
                        cluster.services())
                .forEach(children -> children.watch().onChange(this::wakeOwner));
        cluster.pods().onChange(this::wakeOwner);
    }

    private void wakeOwner(HasMetadata child) {
        Ownership.madeFor(child)
                .filter(owner -> owner.startsWith(ResourceKind.RUNTIME + " ") && owner.contains("/"))
                .ifPresent(owner -> wake(ResourceId.parse(owner).name()));
    }

    @Override
    Optional<Duration> act(PumpRuntime runtime, Verdict verdict, Planned planned) throws InterruptedException {
        PlannedRuntime target = planned.runtimes().get(Resources.nameOf(runtime));
        Optional<RuntimeView> view = target == null ? Optional.of(RuntimeView.NO_POD) : rollouts.step(runtime, target);
        if (view.isEmpty()) {
            return Optional.of(CHANGING);
        }
        Optional<Duration> deferred = statuses.write(
                runtime,
                new RuntimeStatuses(verdict, target, view.get())
                        .next(runtime.getMetadata().getGeneration(), runtime.getStatus(), Instant.now()));
        return target == null ? deferred : nextPoll(target, view.get()).or(() -> deferred);
    }

    private static Optional<Duration> nextPoll(PlannedRuntime target, RuntimeView view) {
        if (view.obstacle() != null) {
            return Optional.of(STEADY);
        }
        if (!view.podExists() && target.running() == 0) {
            return Optional.empty();
        }
        boolean settled = view.confirmsPlan(target.hash())
                && target.pipelines().keySet().stream()
                        .flatMap(member -> view.report(member).stream())
                        .noneMatch(report -> report.phase() == Phase.STARTING);
        return Optional.of(settled ? STEADY : CHANGING);
    }

    @Override
    void deleted(QualifiedName runtime) {
        rollouts.abandon(runtime);
    }
}
