package io.pumphouse.testkit;

import java.util.Arrays;
import java.util.Locale;

/**
 * A row of the table that {@code make bench} prints.
 *
 * @param name of its file, such as {@code first-row}; a figure replaces the last one of its name
 * @param measured in words, with its unit and spread
 */
public record Figure(String name, String work, String target, String measured, boolean met) {
    /** Such as "1.2 s (1.1 to 1.4, 3 runs)", for the format {@code %.1f} and the unit " s". */
    public static String spread(String format, String unit, double... runs) {
        String median = String.format(Locale.ROOT, format, median(runs)) + unit;
        if (runs.length == 1) {
            return median + " (1 run)";
        }
        var range = Arrays.stream(runs).summaryStatistics();
        String bounds = String.format(Locale.ROOT, format + " to " + format, range.getMin(), range.getMax());
        return median + " (" + bounds + ", " + runs.length + " runs)";
    }

    public static double median(double... runs) {
        double[] sorted = Arrays.stream(runs).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
