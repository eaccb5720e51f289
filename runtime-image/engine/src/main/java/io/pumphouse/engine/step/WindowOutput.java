package io.pumphouse.engine.step;

import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;

/** Gathers the results of closed windows into batches of bounded size. */
final class WindowOutput {
    private static final int BATCH_ROWS = 1024;
    private static final int BATCH_KEY_BYTES = 1 << 20;

    private final Vector[] columns;
    private final Vector[] keys;
    private final Vector[] results;
    private final Aggregates aggregates;
    private final Receiver output;
    private long[] rowtimes = new long[0];
    private int size;
    private long keyBytes;

    WindowOutput(StepPlan.TumblingAggregate plan, Aggregates aggregates, Receiver output) {
        this.aggregates = aggregates;
        this.output = output;
        columns = Vector.of(plan.columns());
        keys = Arrays.copyOfRange(columns, 1, 1 + plan.keys().size());
        results = Arrays.copyOfRange(columns, 1 + keys.length, columns.length);
    }

    void add(Window window, byte[] key, int keyStart, int keyEnd, Groups groups, int group) {
        if (size == rowtimes.length) {
            rowtimes = Arrays.copyOf(rowtimes, Math.max(16, size * 2));
            for (Vector column : columns) {
                column.reserve(rowtimes.length);
            }
        }
        rowtimes[size] = window.end;
        ((LongVector) columns[0]).set(size, window.start);
        GroupKeys.decode(key, keyStart, keys, size);
        aggregates.results(groups, group, results, size);
        keyBytes += keyEnd - keyStart;
        if (++size == BATCH_ROWS || keyBytes >= BATCH_KEY_BYTES) {
            flush();
        }
    }

    void flush() {
        if (size > 0) {
            output.accept(Batch.dense(columns, rowtimes, size, Origins.NONE));
            size = 0;
            keyBytes = 0;
            for (Vector column : columns) {
                column.reset();
            }
        }
    }
}
