package io.pumphouse.bench;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * A query whose throughput is measured on each side.
 *
 * @param target the multiple of Flink's speed that is aimed for, or 0 if the case is no row of the targets' table
 */
record Case(
        String name,
        String title,
        Query query,
        List<Input> inputs,
        Transport transport,
        Set<Side> sides,
        int workers,
        Effort effort,
        double target)
        implements Measurement {

    /** How much of the benchmark's time a case may take. Every side gets the same rows. */
    enum Effort {
        FULL(1, 0),
        FEWER_RUNS(1, 1),
        FEWER_ROWS_AND_RUNS(0.4, 1);

        private final double share;
        private final int runsSaved;

        Effort(double share, int runsSaved) {
            this.share = share;
            this.runsSaved = runsSaved;
        }

        long rows(Settings settings) {
            return Math.round(settings.rows * share);
        }

        int runs(Side side, Settings settings) {
            int asked = switch (side) {
                case PUMPHOUSE, BY_HAND -> settings.repeat;
                case FLINK -> Math.min(settings.repeat, settings.flinkRepeat);
                case DISCARDING -> 1;
            };
            return Math.max(1, asked - runsSaved);
        }
    }

    /** Pumphouse beside Flink, with one worker each. */
    Case(String name, String title, Query query, List<Input> inputs, Transport transport, double target) {
        this(name, title, query, inputs, transport, Set.of(Side.PUMPHOUSE, Side.FLINK), 1, Effort.FULL, target);
    }

    Case on(Side... sides) {
        return new Case(name, title, query, inputs, transport, Set.of(sides), workers, effort, target);
    }

    Case withWorkers(int workers) {
        return new Case(name, title, query, inputs, transport, sides, workers, effort, target);
    }

    Case with(Effort effort) {
        return new Case(name, title, query, inputs, transport, sides, workers, effort, target);
    }

    @Override
    public void measure(Rig rig) throws IOException, InterruptedException {
        new Contest(this, rig).run().record();
    }
}
