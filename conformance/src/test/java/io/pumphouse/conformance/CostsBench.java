package io.pumphouse.conformance;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.step.StateWriter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Times each line of costs.txt on {@link UntunedRows}, and lists them by cost under their headings. -Dcosts=REGEX
 * chooses some, and -Dbatches=N sets their size. A figure is the engine thread's CPU time, without parsing, storage or the collector. No speed fails it.
 */
class CostsBench {
    private static final long WARM_NANOS = 120_000_000;
    private static final long LONGEST_NANOS = 2_000_000_000;
    private static final int BATCHES = Integer.getInteger("batches", 64);
    private static final int BATCHES_A_CHECKPOINT = 256;

    /** @param tenfold the same on ten times the rows; NaN for a query with no state */
    private record Cost(CostCase of, double nanosPerRow, double tenfold) {}

    private static final StateWriter NOWHERE = new StateWriter() {
        @Override
        public void put(byte[] key, byte[] value) {}

        @Override
        public void delete(byte[] key) {}

        @Override
        public void deleteRange(byte[] from, byte[] to) {}
    };

    private final UntunedRows rows = new UntunedRows(BATCHES / 2);

    @Test
    void listsEverythingByCost() throws IOException {
        Pattern chosen = Pattern.compile(System.getProperty("costs", ""));
        CostCase.all().stream()
                .filter(one -> chosen.matcher(one.heading() + ": " + one.line()).find())
                .collect(groupingBy(CostCase::heading, LinkedHashMap::new, toList()))
                .forEach((heading, cases) ->
                        print(heading, cases.stream().map(this::cost).toList()));
    }

    private Cost cost(CostCase one) {
        CostCase.Pump pump = one.start();
        if (!pump.hasState()) {
            double least = Double.MAX_VALUE;
            for (long start = cpuNanos(); cpuNanos() - start < WARM_NANOS; ) {
                least = Math.min(least, run(one, pump, BATCHES / 2));
            }
            return new Cost(one, least, Double.NaN);
        }
        // A model takes a thousand times as long over a row as the other steps.
        int batches = one.heading().equals("Models") ? 1 : BATCHES;
        run(one, pump, 2 * batches);
        double tenfold = run(one, one.start(), 10 * batches);
        return new Cost(one, run(one, one.start(), batches), tenfold);
    }

    private double run(CostCase one, CostCase.Pump pump, int batches) {
        long start = cpuNanos();
        int number = 0;
        for (; number < batches && cpuNanos() - start < LONGEST_NANOS; number++) {
            pump.feed(rows.batch(number));
            if (number % BATCHES_A_CHECKPOINT == BATCHES / 2) {
                pump.statefulSteps().forEach(step -> step.checkpoint(NOWHERE));
            }
        }
        if (pump.hasState()) {
            pump.end();
        }
        long spent = cpuNanos() - start;
        assertThat(pump.badRows).as(one.line()).isEmpty();
        assertThat(pump.results).as(one.line()).isPositive();
        return (double) spent / number / UntunedRows.BATCH;
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    private static void print(String heading, List<Cost> costs) {
        List<Cost> sorted = new ArrayList<>(costs);
        sorted.sort(Comparator.comparingDouble(Cost::nanosPerRow).reversed());
        System.out.printf("%n%s: nanoseconds a row, and with state the same on ten times the rows%n", heading);
        for (Cost cost : sorted) {
            String tenfold = Double.isNaN(cost.tenfold()) ? "" : String.format(Locale.ROOT, "%,.0f", cost.tenfold());
            System.out.printf(
                    Locale.ROOT,
                    "%,8.0f %8s  %s%n",
                    cost.nanosPerRow(),
                    tenfold,
                    cost.of().line());
        }
    }
}
