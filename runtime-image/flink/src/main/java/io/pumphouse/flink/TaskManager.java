package io.pumphouse.flink;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.function.FunctionJars;
import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.HostSettings;
import io.pumphouse.local.Hosting;
import io.pumphouse.local.crew.Assignment;
import io.pumphouse.local.crew.Briefing;
import io.pumphouse.local.pipeline.HeapBudget;
import io.pumphouse.local.sandbox.PodConfinement;
import io.pumphouse.local.store.LocalDisk;
import io.pumphouse.local.work.Troubles;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.report.Trouble;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.plugin.PluginUtils;
import org.apache.flink.runtime.taskexecutor.TaskExecutorResourceUtils;
import org.apache.flink.runtime.taskexecutor.TaskManagerRunner;
import org.jspecify.annotations.Nullable;

/** A worker's process, and what its tasks share. They take their pipelines from its own plan, so no secret travels. */
final class TaskManager {
    private static final long PLAN_POLL_MILLIS = 50;

    /** Flink builds the tasks, and has no way to hand them anything. */
    private static volatile @Nullable TaskManager running;

    private final Hosting.Membership membership;
    private final Supplier<@Nullable RuntimePlan> plans;
    private final Plugins plugins = Plugins.onClassPath();
    private final FunctionJars jars = new FunctionJars();
    private final HeapBudget heap = new HeapBudget(HostSettings.heapShare());

    private TaskManager(Hosting.Membership membership, Supplier<@Nullable RuntimePlan> plans) {
        this.membership = membership;
        this.plans = plans;
    }

    /** Returns when Flink has ended. */
    static void run(Hosting.Membership membership, Supplier<@Nullable RuntimePlan> plans, Configuration settings)
            throws IOException {
        running = new TaskManager(membership, plans);
        try {
            TaskManagerRunner.runTaskManager(
                    TaskExecutorResourceUtils.adjustForLocalExecution(settings),
                    PluginUtils.createPluginManagerFromRootFolder(settings));
        } catch (Exception e) {
            throw new IOException(
                    "Flink's TaskManager failed: "
                            + Troubles.of(e, Trouble.Reason.INTERNAL, SecretMask.NONE)
                                    .message(),
                    e);
        }
    }

    static TaskManager running() {
        return requireNonNull(running, "the job is over");
    }

    String address() {
        return membership.address();
    }

    /** Each pod's copy of the plan is refreshed at a time of its own. */
    Assignment await(String pipeline) throws InterruptedException {
        for (RuntimePlan seen = null; ; Thread.sleep(PLAN_POLL_MILLIS)) {
            RuntimePlan plan = plans.get();
            if (plan != null && !plan.equals(seen)) {
                seen = plan;
                for (PipelinePlan candidate : plan.pipelines()) {
                    if (Briefing.fingerprint(candidate, plan).equals(pipeline)) {
                        return assignment(candidate, plan);
                    }
                }
            }
        }
    }

    private Assignment assignment(PipelinePlan pipeline, RuntimePlan plan) {
        return new Assignment(
                pipeline,
                plan.settings(),
                plugins,
                jars,
                PodConfinement.of(plan),
                false,
                new SecretMask(plan.secrets().toList()),
                heap,
                membership.shared(),
                new LocalDisk(true));
    }
}
