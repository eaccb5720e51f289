package io.pumphouse.bench;

import io.pumphouse.testkit.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The benchmark's command line. */
@Command(
        name = "e2e/bench/run",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = {
            "Measures Pumphouse beside Flink SQL, and fails if their outputs differ.",
            "Then prints every figure in target/bench, those of earlier runs too."
        },
        footer = "%nExample:%n  e2e/bench/run --case json,window --shape nulls,unicode --rows 1000000 --repeat 1")
public final class Bench implements Callable<Integer> {
    @Option(names = "--case", split = ",", paramLabel = "NAME", description = "The cases to run; all if omitted.")
    private List<String> cases = new ArrayList<>();

    @Option(names = "--report", description = "Measures nothing, and only prints.")
    private boolean reportOnly;

    @Option(
            names = "--publish",
            description = "Measures nothing, and writes the tables and the chart of docs/performance.md.")
    private boolean publish;

    @Mixin
    private final Settings settings = new Settings();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        try (Broker broker = new Broker(Rig.WORK.resolve("broker"))) {
            Rig rig = new Rig(settings, broker);
            List<Measurement> all = Measurements.all(rig);
            List<String> failures = reportOnly || publish ? List.of() : measure(chosen(all), rig);
            Report report = Report.of(all);
            System.out.printf(
                    "%nThousands of input rows per CPU-second:%n%n%s%n%s", report.throughput(), report.targets());
            if (publish) {
                report.publish(Figures.root().resolve("docs"));
            }
            failures.forEach(System.err::println);
            return failures.isEmpty() ? 0 : 1;
        } catch (IOException e) {
            System.err.println("bench: " + e.getMessage());
            return 1;
        }
    }

    /** Goes on past a failure, since the rest is many minutes of work. */
    private static List<String> measure(List<Measurement> chosen, Rig rig) throws InterruptedException {
        List<String> failures = new ArrayList<>();
        for (Measurement measurement : chosen) {
            try {
                measurement.measure(rig);
            } catch (IOException e) {
                failures.add("bench: " + measurement.name() + ": " + e.getMessage());
                System.err.println(failures.get(failures.size() - 1));
            }
        }
        return failures;
    }

    private List<Measurement> chosen(List<Measurement> all) throws IOException {
        if (!cases.stream().allMatch(name -> all.stream().anyMatch(one -> isCalled(one, name)))) {
            throw new IOException("--case takes "
                    + String.join(", ", all.stream().map(Measurement::name).toList()));
        }
        if (settings.rows < 10 * Readings.BASELINE_ROWS || settings.repeat < 1) {
            throw new IOException("--rows must be at least " + 10 * Readings.BASELINE_ROWS + ", and --repeat at least 1");
        }
        return all.stream()
                .filter(one -> cases.isEmpty() || cases.stream().anyMatch(name -> isCalled(one, name)))
                .toList();
    }

    private static boolean isCalled(Measurement measurement, String name) {
        return (measurement.name() + "/").startsWith(name + "/");
    }
}
