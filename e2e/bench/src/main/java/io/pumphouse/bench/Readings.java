package io.pumphouse.bench;

import io.pumphouse.testkit.Figure;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The runs of one side of one case.
 *
 * @param baseline runs on {@link #BASELINE_ROWS} rows, whose cost is that of starting, planning and ending
 */
record Readings(long rows, List<Usage> baseline, List<Usage> full) {
    static final int BASELINE_ROWS = 100;

    /** Rows per CPU-second of each run; NaN when there were too few rows to tell it from the baseline. */
    double[] rates() {
        double start = median(baseline, Usage::cpuSeconds);
        return full.stream()
                .mapToDouble(run -> run.cpuSeconds() - start)
                .map(spent -> spent > 0 ? (rows - BASELINE_ROWS) / spent : Double.NaN)
                .toArray();
    }

    static double median(List<Usage> runs, ToDoubleFunction<Usage> figure) {
        return Figure.median(runs.stream().mapToDouble(figure).toArray());
    }
}
