package io.pumphouse.flink;

import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.Host;
import io.pumphouse.local.HostSettings;
import io.pumphouse.local.Hosting;
import io.pumphouse.local.LocalHost;
import io.pumphouse.local.pipeline.Section;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.local.work.ThreadScheduler;
import io.pumphouse.model.plan.RuntimePlan;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.function.Supplier;
import org.apache.flink.configuration.Configuration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a pod the JobManager or a TaskManager. */
public final class FlinkHosting implements Hosting {
    private static final Logger LOG = LoggerFactory.getLogger(FlinkHosting.class);
    private static final String TEMPORARY_PREFIX = "pumphouse-flink-";

    /** Flink ends with the process: it keeps nothing that is worth a clean stop. */
    @Override
    public Host coordinate(HostSettings settings, Membership membership, int workers) throws IOException {
        FlinkCluster cluster = new FlinkCluster(new JobManager(prepare(membership), failure -> {
            LOG.error("Flink's JobManager cannot go on", failure);
            Runtime.getRuntime().halt(1);
        }));
        return new LocalHost(
                settings,
                Plugins.onClassPath(),
                new ThreadScheduler(),
                new FlinkCrew(cluster, workers, workers, membership.shared()));
    }

    @Override
    public void work(Membership membership, Supplier<@Nullable RuntimePlan> plans) throws IOException {
        TaskManager.run(membership, plans, prepare(membership));
    }

    private static Configuration prepare(Membership membership) throws IOException {
        // A JobManager that is replaced has a new address under the same name.
        Security.setProperty("networkaddress.cache.ttl", "2");
        Security.setProperty("networkaddress.cache.negative.ttl", "1");
        // A pod's temporary directory outlasts a process that is killed.
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        try (DirectoryStream<Path> left =
                Files.newDirectoryStream(temporary, "{" + TEMPORARY_PREFIX + "," + Section.SCRATCH_PREFIX + "}*")) {
            left.forEach(ChangeLog::discard);
        }
        return FlinkSettings.inPod(membership, Files.createTempDirectory(TEMPORARY_PREFIX));
    }
}
