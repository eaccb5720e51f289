package io.pumphouse.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What a whole process cost, from its start to its end. */
record Usage(double cpuSeconds, double wallSeconds, long peakKibibytes) {
    private static final Duration LIMIT = Duration.ofMinutes(30);

    static Usage of(List<String> command, Path run) throws IOException, InterruptedException {
        return start(command, Map.of(), run).await();
    }

    /** Runs the command on this JDK under GNU time, which sees every thread and the true peak. */
    static Meter start(List<String> command, Map<String, String> environment, Path run) throws IOException {
        Path figures = run.resolve("usage");
        Path log = run.resolve("log");
        String gnuTime = System.getProperty("bench.time", "time");
        List<String> timed = new ArrayList<>(List.of(gnuTime, "-q", "-f", "%U %S %e %M", "-o", figures.toString()));
        timed.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(timed).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PUMPHOUSE_LOG_LEVEL", "info");
        builder.environment().putAll(environment);
        return new Meter(builder.start(), figures, log);
    }

    /** A process that is being measured. */
    static final class Meter {
        private final Process time;
        private final Path figures;
        private final Path log;
        private boolean stopped;

        private Meter(Process time, Path figures, Path log) {
            this.time = time;
            this.figures = figures;
            this.log = log;
        }

        boolean isAlive() {
            return time.isAlive();
        }

        /** Asks it to end, after which any exit code will do. */
        void stop() {
            stopped = true;
            time.children().forEach(ProcessHandle::destroy);
        }

        Usage await() throws IOException, InterruptedException {
            if (!time.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                time.descendants().forEach(ProcessHandle::destroyForcibly);
                throw new IOException("a run did not end in " + LIMIT.toMinutes() + " minutes; see " + log);
            }
            if (time.exitValue() != 0 && !stopped) {
                throw new IOException("a run ended with exit code " + time.exitValue() + "; see " + log);
            }
            double[] read = Stream.of(Files.readString(figures).strip().split(" ", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            return new Usage(read[0] + read[1], read[2], (long) read[3]);
        }
    }
}
