package io.pumphouse.flink;

import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.Host;
import io.pumphouse.local.HostSettings;
import io.pumphouse.local.LocalHost;
import io.pumphouse.local.crew.Crew;
import io.pumphouse.local.work.ThreadScheduler;
import io.pumphouse.local.work.Troubles;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.report.Trouble;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running Flink, as its JobManager's process has it. Any thread may call it. */
public final class FlinkCluster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FlinkCluster.class);
    private static final long PATIENCE_SECONDS = 10;

    private final MiniCluster flink;

    FlinkCluster(MiniCluster flink) throws IOException {
        this.flink = flink;
        try {
            flink.start();
        } catch (Exception e) {
            throw new IOException(
                    "Flink did not start: "
                            + Troubles.of(e, Trouble.Reason.INTERNAL, SecretMask.NONE)
                                    .message(),
                    e);
        }
    }

    /** One whose workers are threads of this process, with room for jobs of up to this many. */
    public static FlinkCluster inProcess(int workers) throws IOException {
        return inProcess(workers, List.of());
    }

    /** It also has room for all the pipelines of these plans at once. */
    public static FlinkCluster inProcess(int workers, Collection<RuntimePlan> plans) throws IOException {
        long exchanges = plans.stream()
                .flatMap(plan -> plan.pipelines().stream())
                .flatMap(pipeline -> pipeline.pumps().stream())
                .flatMap(pump -> pump.query().tree())
                .filter(StepPlan.Exchange.class::isInstance)
                .count();
        return new FlinkCluster(new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(FlinkSettings.inProcess(workers, exchanges))
                .build()));
    }

    /** A host whose pipelines run on this many threads of this process. The cluster must outlast it. */
    public Host host(HostSettings settings, Plugins plugins, int workers) {
        return new LocalHost(
                settings,
                plugins,
                new ThreadScheduler(),
                new FlinkCrew(this, workers, 1, settings.stateDirectory().resolve("shared")));
    }

    public Crew.Job start(String name, StageTask.Opener opener, int stages, int workers) {
        return new FlinkJob(flink, StageGraph.of(name, opener, stages, workers));
    }

    /** How many have registered. */
    int taskManagers() {
        return flink.getResourceOverview()
                .thenApply(overview -> overview.getNumberTaskManagers())
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .exceptionally(unknown -> 0)
                .join();
    }

    @Override
    public void close() {
        try {
            flink.closeAsync().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            LOG.debug("Flink did not stop cleanly", e);
        }
    }
}
