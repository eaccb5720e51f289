package io.pumphouse.planner.change;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.WriterPlan;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.graph.InvalidMembers;
import io.pumphouse.planner.graph.Launch;
import io.pumphouse.planner.graph.Node;
import io.pumphouse.planner.graph.Pipeline;
import io.pumphouse.planner.resolve.ResolvedMember;
import io.pumphouse.planner.resolve.ResolvedRuntime;
import io.pumphouse.planner.resolve.Resolver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plans for a layout, and the history that they leave. */
final class Rollout {
    private final Layout layout;
    private final Resolver resolver;
    private final Map<ResourceId, Launch> launches = new HashMap<>();
    private final Map<QualifiedName, List<PipelinePlan>> pipelines = new TreeMap<>();

    Rollout(Layout layout, Instant now) {
        this.layout = layout;
        this.resolver = layout.trial.resolver;
        InvalidMembers invalid = new InvalidMembers();
        for (ResourceId id : resolver.inputs().ids()) {
            if (id.kind() == ResourceKind.RUNTIME) {
                pipelines.put(id.name(), new ArrayList<>());
            } else if (id.isMember() && !layout.errors(id).isEmpty()) {
                ResolvedMember member = resolver.member(id);
                invalid.add(id, member.started(), member.links().streams());
            }
        }
        boolean waits = resolver.inputs().mode() == PlanningMode.CLUSTER;
        for (Pipeline pipeline : Pipeline.of(layout.nodes().values())) {
            Launch launch = new Launch(pipeline, invalid, waits ? now : null);
            pipeline.members().forEach(node -> launches.put(node.id(), launch));
            if (pipeline.members().stream().anyMatch(this::mayImplyRuntime)) {
                pipelines
                        .computeIfAbsent(pipeline.runtime(), unused -> new ArrayList<>())
                        .add(plan(pipeline));
            }
        }
        pipelines.keySet().removeIf(name -> !resolver.runtime(name).findings().isClean());
    }

    /** A runtime that was deleted comes back only for a member of its own namespace. */
    private boolean mayImplyRuntime(Node node) {
        QualifiedName runtime = node.footprint().runtime();
        return runtime.namespace().equals(node.id().namespace())
                || resolver.exists(new ResourceId(ResourceKind.RUNTIME, runtime));
    }

    private PipelinePlan plan(Pipeline pipeline) {
        List<PumpPlan> pumps = new ArrayList<>();
        List<WriterPlan> writers = new ArrayList<>();
        for (Node node : pipeline.members()) {
            MemberPlan plan = node.valid()
                    ? MemberPlans.at(resolver.member(node.id()).plan(), epoch(node), isRunning(node.id()))
                    : MemberPlans.paused(node);
            if (plan instanceof PumpPlan pump) {
                pumps.add(pump);
            } else if (resolver.isGuest(node.id(), pipeline.runtime())) {
                writers.add(MemberPlans.asGuest((WriterPlan) plan));
            } else {
                writers.add((WriterPlan) plan);
            }
        }
        return new PipelinePlan(pumps, writers);
    }

    private long epoch(Node valid) {
        return Math.max(
                valid.history().epoch(), resolver.member(valid.id()).plan().epoch());
    }

    Map<QualifiedName, RuntimePlan> plans() {
        Map<QualifiedName, RuntimePlan> plans = new TreeMap<>();
        pipelines.forEach((name, itsPipelines) -> {
            ResolvedRuntime runtime = resolver.runtime(name);
            // Stopped members count, so that starting and stopping one does not replace the pod.
            boolean heavy = itsPipelines.stream()
                    .flatMap(PipelinePlan::members)
                    .flatMap(MemberPlan::ends)
                    .anyMatch(resolver.inputs().catalog()::isHeavy);
            plans.put(
                    name,
                    new RuntimePlan(
                            RuntimePlan.VERSION,
                            name,
                            runtime.settings(),
                            runtime.dataPaths(),
                            itsPipelines,
                            runtime.driverJars(),
                            heavy));
        });
        return plans;
    }

    boolean isRunning(ResourceId id) {
        Launch launch = launches.get(id);
        return launch != null && launch.isRunning(id);
    }

    /** Why a member with no errors does not run though it is started. */
    @Nullable
    Problem waitingFor(ResourceId id) {
        Node node = layout.nodes().get(id);
        ResolvedMember member = resolver.member(id);
        if (node != null && node.valid()) {
            return requireNonNull(launches.get(id)).waitingFor(id);
        }
        return member.started()
                ? Problem.at(
                        Reason.NO_FEEDER,
                        "no valid pump inserts into " + member.links().from().get(0)
                                + " yet; a writer runs beside the pumps that feed it",
                        "stream")
                : null;
    }

    MemberHistory history(ResourceId id) {
        MemberHistory was = layout.trial.histories.of(id);
        Node node = layout.nodes().get(id);
        if (node == null || !node.valid()) {
            return new MemberHistory(was.epoch(), was.ranEpoch(), was.footprint(), true, null, null);
        }
        long epoch = epoch(node);
        Long ranEpoch = isRunning(id) ? Long.valueOf(epoch) : was.ranEpoch();
        MemberHistory.Settling settling =
                isRunning(id) ? null : requireNonNull(launches.get(id)).settling();
        MemberHistory next = new MemberHistory(epoch, ranEpoch, node.footprint(), false, settling, null);
        // The very same object makes each later comparison quick.
        return next.equals(was) ? was : next;
    }

    @Nullable
    Instant planAgainAt() {
        return launches.values().stream()
                .flatMap(launch -> Stream.ofNullable(launch.startsAt()))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }
}
