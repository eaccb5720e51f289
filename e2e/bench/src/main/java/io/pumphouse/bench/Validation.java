package io.pumphouse.bench;

import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The wall time of {@code pumphouse validate} on every sample. The slowest must meet the target. */
final class Validation implements Measurement {
    private static final int RUNS = 3;

    @Override
    public String name() {
        return "validate";
    }

    @Override
    public void measure(Rig rig) throws IOException, InterruptedException {
        Path run = rig.newRun(name());
        Map<String, Double> seconds = new TreeMap<>();
        try (Stream<Path> samples = Files.list(Figures.root().resolve("samples"))) {
            for (Path sample : samples.filter(Files::isDirectory).toList()) {
                double[] runs = new double[RUNS];
                for (int i = 0; i < RUNS; i++) {
                    runs[i] = Usage.of(List.of(Rig.LAUNCHER.toString(), "validate", "-f", sample.toString()), run)
                            .wallSeconds();
                }
                seconds.put(sample.getFileName().toString(), Figure.median(runs));
            }
        }
        rig.discard(run);
        Map.Entry<String, Double> slowest = Collections.max(seconds.entrySet(), Map.Entry.comparingByValue());
        Figures.record(new Figure(
                name(),
                "`pumphouse validate` on a sample",
                "1 s",
                String.format(
                        Locale.ROOT,
                        "%.2f s, the median of %d samples on JDK %d; %.2f s for the slowest, %s",
                        Figure.median(seconds.values().stream()
                                .mapToDouble(Double::doubleValue)
                                .toArray()),
                        seconds.size(),
                        Runtime.version().feature(),
                        slowest.getValue(),
                        slowest.getKey()),
                slowest.getValue() <= 1));
    }
}
