package io.pumphouse.bench;

import io.pumphouse.testkit.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;

/** What the measurements of one invocation share. */
record Rig(Settings settings, Broker broker) {
    /** Holds the generated input, which later invocations reuse, and the runs' folders. */
    static final Path WORK = Figures.root().resolve("e2e/bench/target");

    static final Path LAUNCHER = Figures.root().resolve("bin/pumphouse");

    Orders orders() {
        return new Orders(settings.seed, settings.shapes);
    }

    /** An empty folder for one run's job, log, state and results. */
    Path newRun(String name) throws IOException {
        return Files.createTempDirectory(Files.createDirectories(WORK.resolve("runs")), name.replace('/', '-') + "-");
    }

    /** To call after a run that went well; the folder of one that failed stays. */
    void discard(Path run) throws IOException {
        if (!settings.keep) {
            FileUtils.deleteDirectory(run.toFile());
        }
    }
}
