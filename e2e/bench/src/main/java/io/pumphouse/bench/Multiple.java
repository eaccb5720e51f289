package io.pumphouse.bench;

import io.pumphouse.testkit.Figure;
import java.util.Arrays;
import java.util.Locale;

/**
 * Pumphouse's speed over Flink's.
 *
 * @param lowest our slowest run over its fastest
 */
record Multiple(double median, double lowest, double highest) {
    static Multiple of(Readings pumphouse, Readings flink) {
        var ours = Arrays.stream(pumphouse.rates()).summaryStatistics();
        var theirs = Arrays.stream(flink.rates()).summaryStatistics();
        return new Multiple(
                Figure.median(pumphouse.rates()) / Figure.median(flink.rates()),
                ours.getMin() / theirs.getMax(),
                ours.getMax() / theirs.getMin());
    }

    /** The median rounded down, so that a miss never reads as its target. */
    double shown() {
        return Math.floor(median * 10) / 10;
    }

    @Override
    public String toString() {
        return lowest == highest
                ? String.format(Locale.ROOT, "%.1fx (1 run)", shown())
                : String.format(Locale.ROOT, "%.1fx (%.1f to %.1f)", shown(), lowest, highest);
    }
}
