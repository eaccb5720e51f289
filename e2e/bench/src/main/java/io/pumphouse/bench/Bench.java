package io.pumphouse.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.flink.util.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark's command line and its order of runs. */
@Command(
        name = "e2e/bench/run",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Measures Pumphouse beside Flink SQL, and fails if their outputs differ.",
        footer = "%nExample:%n  e2e/bench/run --case json,window --side pumphouse --rows 1000000 --repeat 1")
public final class Bench implements Callable<Integer> {
    @Option(names = "--case", split = ",", paramLabel = "NAME", description = "The cases to run; all if omitted.")
    private List<String> cases = new ArrayList<>();

    @Option(names = "--side", split = ",", paramLabel = "NAME", description = "The engines to run.")
    private EnumSet<Side> sides = EnumSet.allOf(Side.class);

    @Option(names = "--rows", description = "Input rows.")
    private long rows = 5_000_000;

    @Option(names = "--repeat", description = "Runs of each engine, of which the median counts.")
    private int repeat = 3;

    @Option(names = "--keep", description = "Keeps each run's job, log, state and result files.")
    private boolean keep;

    private final Path root = Path.of(System.getProperty("bench.root", "")).toAbsolutePath();
    private final Path work = root.resolve("e2e/bench/target");

    /** By case, of its last run, which is a full one. */
    private final Map<String, Shuffle> shuffles = new LinkedHashMap<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        try (Broker broker = new Broker(work.resolve("broker"))) {
            Report report = new Report();
            for (Case job : chosen(Case.all(work.resolve("data"), broker))) {
                report.add(job.title(), measure(job));
            }
            System.out.printf(
                    Locale.ROOT,
                    "%,d rows, medians of %d, JDK %s, %d cores. %s%n%n%s%n",
                    rows,
                    repeat,
                    System.getProperty("java.version"),
                    Runtime.getRuntime().availableProcessors(),
                    sides.containsAll(Set.of(Side.PUMPHOUSE, Side.FLINK))
                            ? "The engines' outputs agree."
                            : "The engines' outputs were not compared.",
                    report);
            shuffles.forEach((title, shuffle) -> System.out.printf("%n%s: %s%n", title, shuffle));
            return 0;
        } catch (IOException e) {
            System.err.println("bench: " + e.getMessage());
            return 1;
        }
    }

    private List<Case> chosen(List<Case> all) throws IOException {
        List<String> names = all.stream().map(Case::name).toList();
        if (!names.containsAll(cases)) {
            throw new IOException("--case takes " + String.join(", ", names));
        }
        if (rows <= Readings.BASELINE_ROWS || repeat < 1) {
            throw new IOException("--rows must be over " + Readings.BASELINE_ROWS + ", and --repeat at least 1");
        }
        return all.stream()
                .filter(job -> cases.isEmpty() || cases.contains(job.name()))
                .toList();
    }

    /** The sides take turns, so that a busy spell of the machine falls on all of them. */
    private Map<Side, Readings> measure(Case job) throws IOException, InterruptedException {
        Map<Side, Readings> results = new EnumMap<>(Side.class);
        Map<Long, Digest> firstOutputs = new HashMap<>();
        for (int round = 0; round < repeat; round++) {
            for (Side side : sides.stream().filter(job.sides()::contains).toList()) {
                Readings readings = results.computeIfAbsent(
                        side, unused -> new Readings(rows, new ArrayList<>(), new ArrayList<>()));
                readings.baseline().add(run(job, side, Readings.BASELINE_ROWS, firstOutputs));
                readings.full().add(run(job, side, rows, firstOutputs));
            }
        }
        return results;
    }

    private Usage run(Case job, Side side, long size, Map<Long, Digest> firstOutputs)
            throws IOException, InterruptedException {
        Path run = Files.createTempDirectory(Files.createDirectories(work.resolve("runs")), job.name() + "-");
        List<String> command = side.prepare(job, size, run, root.resolve("bin/pumphouse"));
        Usage usage = Usage.of(command, System.getProperty("bench.time", "time"), run);
        System.err.printf(
                Locale.ROOT, "%s, %s, %,d rows: %.2f CPU s%n", job.name(), side.title(), size, usage.cpuSeconds());
        if (side == Side.PUMPHOUSE && job.workers() > 1) {
            shuffles.put(job.title(), Shuffle.of(run.resolve("log"), size));
        }
        if (side != Side.DISCARDING) {
            Digest output = job.transport().collect(run);
            Digest first = firstOutputs.computeIfAbsent(size, unused -> output);
            System.err.println("  " + output);
            if (output.count() == 0) {
                throw new IOException(side.title() + " wrote nothing; see " + run);
            }
            if (!output.equals(first)) {
                throw new IOException("outputs differ: " + side.title() + " wrote " + output + ", but the first run "
                        + first + "; see " + run);
            }
        }
        if (!keep) {
            FileUtils.deleteDirectory(run.toFile());
        }
        return usage;
    }
}
