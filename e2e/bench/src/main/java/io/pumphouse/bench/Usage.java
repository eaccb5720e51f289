package io.pumphouse.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What a whole process cost, from its start to its end. */
record Usage(double cpuSeconds, double wallSeconds, long peakKibibytes) {
    private static final Duration LIMIT = Duration.ofMinutes(30);

    /** Runs the command on this JDK under GNU time, which sees every thread and the true peak. */
    static Usage of(List<String> command, Path run) throws IOException, InterruptedException {
        String gnuTime = System.getProperty("bench.time", "time");
        Path figures = run.resolve("usage");
        Path log = run.resolve("log");
        List<String> timed = new ArrayList<>(List.of(gnuTime, "-f", "%U %S %e %M", "-o", figures.toString()));
        timed.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(timed).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PUMPHOUSE_LOG_LEVEL", "info");
        Process process = builder.start();
        if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            throw new IOException("a run did not end in " + LIMIT.toMinutes() + " minutes; see " + log);
        }
        if (process.exitValue() != 0) {
            throw new IOException("a run ended with exit code " + process.exitValue() + "; see " + log);
        }
        double[] read = Stream.of(Files.readString(figures).strip().split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Usage(read[0] + read[1], read[2], (long) read[3]);
    }
}
