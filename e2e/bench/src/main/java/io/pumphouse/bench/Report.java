package io.pumphouse.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results as a Markdown table, with a row for each side of each case. */
final class Report {
    private final List<String> lines = new ArrayList<>(List.of(
            "| Case | Engine | Thousand rows per CPU-second | Lowest to highest | Pumphouse's multiple | CPU s"
                    + " | CPU s on 100 rows | Wall s | Peak resident MiB |",
            "|---|---|--:|--:|--:|--:|--:|--:|--:|"));

    void add(String title, Map<Side, Readings> sides) {
        Readings ours = sides.get(Side.PUMPHOUSE);
        sides.forEach((side, readings) -> lines.add(Stream.of(
                        title,
                        side.title(),
                        format("%,.0f", readings.rate() / 1000),
                        format("%,.0f", readings.lowestRate() / 1000) + " to "
                                + format("%,.0f", readings.highestRate() / 1000),
                        ours == null || side == Side.PUMPHOUSE ? "" : format("%.1fx", ours.rate() / readings.rate()),
                        format("%.2f", Readings.median(readings.full(), Usage::cpuSeconds)),
                        format("%.2f", Readings.median(readings.baseline(), Usage::cpuSeconds)),
                        format("%.1f", Readings.median(readings.full(), Usage::wallSeconds)),
                        format("%,.0f", Readings.median(readings.full(), Usage::peakKibibytes) / 1024))
                .collect(Collectors.joining(" | ", "| ", " |"))));
    }

    private static String format(String pattern, double figure) {
        return Double.isNaN(figure) ? "?" : String.format(Locale.ROOT, pattern, figure);
    }

    @Override
    public String toString() {
        return String.join("\n", lines);
    }
}
