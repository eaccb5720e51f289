package io.pumphouse.app;

import io.pumphouse.local.work.ThreadScheduler;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.report.RuntimeReport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/** Runs the plan that is mounted in the pod, and each plan that replaces it. */
public final class RuntimeMain {
    private static final Path STATE = Path.of("/var/lib/pumphouse");
    private static final Path TERMINATION_LOG = Path.of("/dev/termination-log");

    private RuntimeMain() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        MaskedLog log = MaskedLog.install(System.getenv().getOrDefault("PUMPHOUSE_LOG_LEVEL", "info"));
        if (args.length == 2 && args[0].equals("--train")) {
            Training.run(Path.of(args[1]), log);
            return;
        }
        try {
            Path mounted = Path.of(PlanFiles.DIRECTORY);
            Pod pod = new Pod(mounted, STATE, new InetSocketAddress(RuntimeReport.PORT), log);
            Runtime.getRuntime().addShutdownHook(new Thread(pod::close, "drain"));
            new ThreadScheduler().task("trim the heap", new HeapTrimmer()).start();
            pod.followPlans();
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(RuntimeMain.class).error("The runtime cannot go on", e);
            Files.writeString(TERMINATION_LOG, log.masked(String.valueOf(e.getMessage())));
            System.exit(1);
        }
    }
}
