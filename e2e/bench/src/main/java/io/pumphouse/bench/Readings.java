package io.pumphouse.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The runs of one side of one case.
 *
 * @param baseline runs on {@link #BASELINE_ROWS} rows, whose cost is that of starting and ending
 */
record Readings(long rows, List<Usage> baseline, List<Usage> full) {
    static final int BASELINE_ROWS = 100;

    /** Rows per CPU-second of the median run. */
    double rate() {
        return rate(median(full, Usage::cpuSeconds));
    }

    double lowestRate() {
        return rate(full.stream().mapToDouble(Usage::cpuSeconds).max().orElseThrow());
    }

    double highestRate() {
        return rate(full.stream().mapToDouble(Usage::cpuSeconds).min().orElseThrow());
    }

    /** NaN when there were too few rows to tell a run from the baseline. */
    private double rate(double cpuSeconds) {
        double spent = cpuSeconds - median(baseline, Usage::cpuSeconds);
        return spent > 0 ? (rows - BASELINE_ROWS) / spent : Double.NaN;
    }

    static double median(List<Usage> runs, ToDoubleFunction<Usage> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
