package io.pumphouse.bench;

import java.util.List;
import java.util.Locale;

/** The multiples of Flink's speed as bars in SVG, each with its spread and its target. */
final class Chart {
    private static final int WIDTH = 820;
    private static final int LEFT = 290;
    private static final int LONGEST = 470;
    private static final int TOP = 64;
    private static final int ROW = 21;
    private static final String MET = "#2f6fb0";
    private static final String MISSED = "#e08a1e";

    private final StringBuilder svg = new StringBuilder();
    private final List<Outcome> outcomes;
    private final int gridStep;
    private final int most;

    Chart(List<Outcome> all) {
        outcomes =
                all.stream().filter(outcome -> outcome.multiple().isPresent()).toList();
        double widest = outcomes.stream()
                .mapToDouble(outcome -> Math.max(
                        target(outcome), outcome.multiple().orElseThrow().highest()))
                .filter(Double::isFinite)
                .max()
                .orElse(1);
        gridStep = widest > 12 ? 5 : 2;
        most = (int) Math.ceil(widest / gridStep) * gridStep;
    }

    private static double target(Outcome outcome) {
        return outcome.name().startsWith("nexmark/") ? Nexmark.TARGET_EACH : outcome.target();
    }

    String svg() {
        int bottom = TOP + ROW * outcomes.size();
        svg.setLength(0);
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>",
                WIDTH, bottom + 28);
        add("<rect width='%d' height='%d' fill='white'/>", WIDTH, bottom + 28);
        add(
                "<text x='12' y='24' font-size='15' font-weight='bold'>%s</text>",
                "Rows per CPU-second, as a multiple of Flink SQL's");
        add(
                "<text x='12' y='44' fill='#555'>%s</text>",
                "A thin line spans the runs. A black mark is the target, and a bar that misses it is orange.");
        for (int times = 0; times <= most; times += gridStep) {
            add("<path d='M%.1f %dV%d' stroke='#ddd'/>", x(times), TOP - 4, bottom);
            add("<text x='%.1f' y='%d' text-anchor='middle' fill='#555'>%dx</text>", x(times), bottom + 16, times);
        }
        for (int i = 0; i < outcomes.size(); i++) {
            bar(outcomes.get(i), TOP + ROW * i + ROW / 2);
        }
        add("</svg>");
        return svg.toString();
    }

    private void bar(Outcome outcome, int y) {
        Multiple times = outcome.multiple().orElseThrow();
        double target = target(outcome);
        String label = outcome.name().startsWith("nexmark/")
                ? outcome.title() + " (" + outcome.name().replace("nexmark/", "") + ")"
                : outcome.title();
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, y + 4, label);
        add(
                "<path d='M%d %dH%.1f' stroke-width='13' stroke='%s'/>",
                LEFT, y, x(times.median()), times.median() >= target ? MET : MISSED);
        add("<path d='M%.1f %dH%.1f' stroke='#222'/>", x(times.lowest()), y, x(times.highest()));
        if (target > 0) {
            add("<path d='M%.1f %dv17' stroke='black' stroke-width='2'/>", x(target), y - 8);
        }
        add("<text x='%d' y='%d' text-anchor='end'>%.1fx</text>", WIDTH - 12, y + 4, times.shown());
    }

    private double x(double times) {
        return LEFT + LONGEST * times / most;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for one line.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
