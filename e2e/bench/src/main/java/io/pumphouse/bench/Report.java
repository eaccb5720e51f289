package io.pumphouse.bench;

import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What has been recorded, as Markdown tables and a chart. */
record Report(List<Figure> figures, List<Outcome> outcomes) {
    /** The figures that are named after a measurement come in its place, and the others after them. */
    static Report of(List<Measurement> measurements) throws IOException {
        List<Outcome> outcomes = new ArrayList<>();
        for (Measurement measurement : measurements) {
            Outcome.recorded(measurement.name()).ifPresent(outcomes::add);
        }
        List<String> order = measurements.stream()
                .map(measurement -> measurement.name().replaceAll("/.*", ""))
                .toList();
        List<Figure> figures = Figures.recorded().stream()
                .sorted(Comparator.comparingInt(
                        figure -> order.contains(figure.name()) ? order.indexOf(figure.name()) : order.size()))
                .toList();
        return new Report(figures, outcomes);
    }

    /** Replaces what stands between the page's marks, and the chart beside it. */
    void publish(Path docs) throws IOException {
        if (figures.isEmpty() || outcomes.isEmpty()) {
            throw new IOException("nothing is recorded in " + Figures.folder() + "; run make bench first");
        }
        Path page = docs.resolve("performance.md");
        Files.writeString(page, fill(fill(Files.readString(page), "targets", targets()), "throughput", throughput()));
        Files.writeString(docs.resolve("performance.svg"), new Chart(outcomes).svg());
    }

    private static String fill(String page, String mark, String table) {
        return page.replaceFirst(
                "(?s)(<!-- " + mark + "\\b.*?-->\n).*?(<!-- end -->)",
                "$1\n" + Matcher.quoteReplacement(table) + "\n$2");
    }

    String targets() {
        return "| Work | Target | Measured | |\n|---|---|---|---|\n"
                + figures.stream()
                        .map(figure -> row(
                                figure.work(), figure.target(), figure.measured(), figure.met() ? "met" : "**missed**"))
                        .collect(Collectors.joining());
    }

    String throughput() {
        if (outcomes.isEmpty()) {
            return "";
        }
        return "| Case | Million rows | Pumphouse | Flink SQL | Multiple | Peak MiB |\n|---|--:|--:|--:|--:|--:|\n"
                + outcomes.stream().map(Report::rows).collect(Collectors.joining())
                + outcomes.stream()
                        .map(outcome -> "`" + outcome.data() + "`")
                        .distinct()
                        .collect(Collectors.joining(", ", "\nThe input was ", ".\n"));
    }

    private static String rows(Outcome outcome) {
        Map<Side, Readings> sides = outcome.sides();
        Readings ours = sides.get(Side.PUMPHOUSE);
        Readings flink = sides.get(Side.FLINK);
        String rows = row(outcome.title() + " (`" + outcome.name() + "`)", ours, flink);
        if (sides.containsKey(Side.DISCARDING)) {
            rows += row("The same, with Flink's sink discarding", ours, sides.get(Side.DISCARDING));
        }
        if (sides.containsKey(Side.BY_HAND)) {
            rows += row("The same, with a program on Jackson in place of Pumphouse", sides.get(Side.BY_HAND), flink);
        }
        return rows;
    }

    private static String row(String title, @Nullable Readings ours, @Nullable Readings theirs) {
        Function<Readings, String> peak =
                readings -> format("%,.0f", Readings.median(readings.full(), Usage::peakKibibytes) / 1024);
        return row(
                title,
                format("%.1f", (ours != null ? ours.rows() : theirs != null ? theirs.rows() : Double.NaN) / 1e6),
                ours == null ? "" : rate(ours),
                theirs == null ? "" : rate(theirs),
                ours == null || theirs == null
                        ? ""
                        : format("%.1fx", Multiple.of(ours, theirs).shown()),
                (ours == null ? "" : peak.apply(ours)) + (theirs == null ? "" : " / " + peak.apply(theirs)));
    }

    private static String rate(Readings readings) {
        return Figure.spread(
                "%,.0f",
                "", Arrays.stream(readings.rates()).map(rate -> rate / 1000).toArray());
    }

    private static String format(String pattern, double figure) {
        return Double.isNaN(figure) ? "n/a" : String.format(Locale.ROOT, pattern, figure);
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
