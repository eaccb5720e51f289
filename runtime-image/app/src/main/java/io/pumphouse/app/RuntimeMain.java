package io.pumphouse.app;

import io.pumphouse.app.metrics.MetricsEndpoint;
import io.pumphouse.local.LocalHost;
import io.pumphouse.local.Usage;
import io.pumphouse.local.work.ThreadScheduler;
import io.pumphouse.model.HeapTrimmer;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.Workers;
import io.pumphouse.model.report.Monitoring;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.model.report.StateMark;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs the plan that is mounted in the pod, and each plan that replaces it. */
public final class RuntimeMain {

    /** With these, several pods can run as processes of one machine. */
    private static final String ROOT = System.getProperty("pumphouse.root", "");

    private static final int PORT = Integer.getInteger("pumphouse.port", RuntimeReport.PORT);

    private static final int METRICS_PORT =
            Integer.getInteger("pumphouse.metricsPort", PORT == RuntimeReport.PORT ? Monitoring.PORT : 0);

    private static final Path STATE = Path.of(ROOT + StateMark.DIRECTORY);
    private static final Path TERMINATION_LOG = Path.of("/dev/termination-log");

    private RuntimeMain() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        MaskedLog log = MaskedLog.install(
                System.getenv().getOrDefault("PUMPHOUSE_LOG_LEVEL", "info"),
                !"false".equals(System.getenv(Monitoring.JSON_LOGS)));
        if (args.length == 3 && args[0].equals("--train")) {
            Training.run(Path.of(args[1]), args[2], log);
            return;
        }
        try {
            Path mounted = Path.of(ROOT + PlanFiles.DIRECTORY);
            Role role = Role.of(System.getenv(), Path.of(ROOT + Workers.SHARED_DIRECTORY))
                    .orElse(null);
            if (role == null) {
                host(mounted, log, LocalHost::open, true);
            } else if (role.coordinates()) {
                host(
                        mounted,
                        log,
                        settings ->
                                role.hosting().coordinate(settings, role.membership(), Role.workers(System.getenv())),
                        false);
            } else {
                work(mounted, log, role);
            }
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(RuntimeMain.class).error("The runtime cannot go on", e);
            Files.writeString(TERMINATION_LOG, log.masked(String.valueOf(e.getMessage())));
            System.exit(1);
        }
    }

    private static void host(Path mounted, MaskedLog log, Pod.Opener opener, boolean trimsHeap) throws IOException {
        Pod pod = new Pod(mounted, STATE, new InetSocketAddress(PORT), log, opener);
        Runtime.getRuntime().addShutdownHook(new Thread(pod::close, "drain"));
        if (trimsHeap) {
            new ThreadScheduler().task("trim the heap", new HeapTrimmer()::trim).start();
        }
        try (MetricsEndpoint metrics = metrics(pod.host()::usage)) {
            pod.followPlans();
        }
    }

    private static MetricsEndpoint metrics(Supplier<Optional<Usage>> usage) throws IOException {
        return new MetricsEndpoint(usage, STATE, new InetSocketAddress(METRICS_PORT));
    }

    private static void work(Path mounted, MaskedLog log, Role role) throws IOException {
        AtomicReference<@Nullable RuntimePlan> newest = new AtomicReference<>();
        try (PlanWatch plans = new PlanWatch(mounted, log, delivered -> newest.set(delivered.plan()));
                MetricsEndpoint metrics = metrics(Optional::empty);
                Endpoints health = new Endpoints(null, new InetSocketAddress(PORT), mounted.resolve(PlanFiles.TOKEN))) {
            new Thread(plans::follow, "follow plans").start();
            role.hosting().work(role.membership(), newest::get);
        }
    }
}
