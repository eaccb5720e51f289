package io.pumphouse.flink;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.pumphouse.local.Hosting;
import io.pumphouse.model.plan.Workers;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.configuration.Configuration;

/** Flink's options. None comes from a user or a file. */
final class FlinkSettings {
    private static final String LOOPBACK = "127.0.0.1";
    private static final long MOST_NETWORK_BYTES = 256 << 20;
    private static final long BUFFER_BYTES = 32 << 10;

    private FlinkSettings() {}

    static Configuration job(int workers) {
        return Configuration.fromMap(Map.of(
                "parallelism.default", Integer.toString(workers),
                "pipeline.object-reuse", "true",
                // A parcel is a batch already.
                "execution.buffer-timeout.interval", "0",
                // Barriers are aligned only with an interval, but the coordinator asks for each one.
                "execution.checkpointing.interval", "100000000 d",
                "execution.checkpointing.timeout", "1 h",
                // The coordinator starts a new job, from the last round that it stored.
                "restart-strategy.type", "none"));
    }

    /** For a JobManager and a TaskManager in this process, which nothing else can reach. */
    static Configuration inProcess(int workers, long exchanges) {
        // A job gets no slots until Flink can set aside buffers for all its exchanges.
        long buffers = exchanges * workers * (4L * workers + 24);
        long bytes = Math.max(buffers * BUFFER_BYTES, (32L << 20) + (256L << 10) * workers * workers);
        Configuration settings = common(Math.min(MOST_NETWORK_BYTES * 4, bytes));
        settings.setString("jobmanager.bind-host", LOOPBACK);
        settings.setString("taskmanager.bind-host", LOOPBACK);
        // A process cannot lose itself, though it may be suspended.
        settings.setString("heartbeat.timeout", "100 d");
        return settings;
    }

    static Configuration inPod(Hosting.Membership pod, Path temporary) {
        // Netty's buffers and those of the connectors' clients need direct memory too.
        Configuration settings = common(Math.min(MOST_NETWORK_BYTES, directMemory() * 2 / 5));
        Map.ofEntries(
                        Map.entry("io.tmp.dirs", temporary),
                        Map.entry("jobmanager.rpc.address", pod.coordinator()),
                        Map.entry("jobmanager.rpc.port", Workers.JOB_MANAGER_RPC_PORT),
                        Map.entry("jobmanager.bind-host", pod.address()),
                        Map.entry("jobmanager.retrieve-taskmanager-hostname", false),
                        Map.entry("blob.server.port", Workers.BLOB_PORT),
                        Map.entry("taskmanager.host", pod.address()),
                        Map.entry("taskmanager.bind-host", pod.address()),
                        Map.entry("taskmanager.rpc.port", Workers.TASK_MANAGER_RPC_PORT),
                        Map.entry("taskmanager.data.port", Workers.DATA_PORT),
                        Map.entry("taskmanager.registration.timeout", "100 d"),
                        Map.entry("taskmanager.load-balance.mode", "SLOTS"),
                        Map.entry("cluster.registration.max-timeout", "2 s"),
                        Map.entry("cluster.registration.error-delay", "1 s"),
                        Map.entry("cluster.registration.refused-registration-delay", "1 s"),
                        Map.entry("heartbeat.interval", "1 s"),
                        Map.entry("heartbeat.timeout", "20 s"),
                        Map.entry("pekko.ask.timeout", "20 s"),
                        Map.entry("slot.request.timeout", "30 s"),
                        Map.entry("slot.idle.timeout", "20 s"))
                .forEach((name, value) -> settings.setString(name, value.toString()));
        return settings;
    }

    private static Configuration common(long networkBytes) {
        return Configuration.fromMap(Map.of(
                "rest.address", LOOPBACK,
                "rest.bind-address", LOOPBACK,
                "rest.bind-port", "0",
                "web.submit.enable", "false",
                // It only sizes thread pools.
                "taskmanager.numberOfTaskSlots", "2",
                // Each slot takes one, so this is only a count.
                "taskmanager.cpu.cores", "100000",
                "taskmanager.memory.managed.size", "0",
                "taskmanager.memory.network.min", Long.toString(networkBytes),
                "taskmanager.memory.network.max", Long.toString(networkBytes),
                "slotmanager.requirement-check.delay", "0 ms"));
    }

    private static long directMemory() {
        long limit = Long.parseLong(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("MaxDirectMemorySize")
                .getValue());
        return limit > 0 ? limit : Runtime.getRuntime().maxMemory();
    }
}
