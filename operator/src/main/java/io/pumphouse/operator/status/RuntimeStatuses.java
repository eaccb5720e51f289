package io.pumphouse.operator.status;

import io.pumphouse.crds.RuntimeStatus;
import io.pumphouse.operator.planning.PlannedRuntime;
import io.pumphouse.operator.rollout.Obstacle;
import io.pumphouse.operator.rollout.RuntimeView;
import io.pumphouse.operator.status.Health.Progress;
import io.pumphouse.planner.api.Verdict;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The status of a runtime.
 *
 * @param planned null when it has no spec in force
 */
public record RuntimeStatuses(Verdict verdict, @Nullable PlannedRuntime planned, RuntimeView view) {
    public RuntimeStatus next(long generation, @Nullable RuntimeStatus before, Instant now) {
        Health health = inForce().under(verdict, "Starting");
        return new RuntimeStatus(
                generation,
                health.phase(),
                health.messageOrNull(),
                health.conditions(before == null ? List.of() : before.conditions(), now),
                planned == null ? 0 : planned.plan().pipelines().size(),
                planned == null ? 0 : planned.running(),
                view.heard() == null ? 0 : view.workers());
    }

    private Health inForce() {
        Obstacle obstacle = view.obstacle();
        if (planned != null && view.confirmsPlan(planned.hash())) {
            if (obstacle == null && view.workers() != planned.spec().workerCount()) {
                return new Health("Running", Progress.RECONCILING, "Scaling", "its pod is being replaced");
            }
            return obstacle == null
                    ? Health.ready("Running")
                    : new Health(
                            "Running",
                            obstacle.stalled() ? Progress.STALLED : Progress.RECONCILING,
                            obstacle.reason(),
                            obstacle.message());
        }
        if (obstacle != null) {
            return Health.blocked(obstacle, "");
        }
        if (view.heard() != null) {
            return new Health("Running", Progress.RECONCILING, "Reloading", "the pod is loading a new plan");
        }
        return planned == null || planned.running() == 0
                ? Health.ready("Stopped")
                : Health.starting("the pod is starting");
    }
}
