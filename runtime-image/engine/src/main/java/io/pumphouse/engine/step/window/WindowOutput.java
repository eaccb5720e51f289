package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.aggregate.Aggregates;
import io.pumphouse.engine.step.aggregate.Slots;
import io.pumphouse.model.plan.GroupedAggregate;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers the results of closed windows into batches of bounded size. */
final class WindowOutput {
    private static final int BATCH_KEY_BYTES = 1 << 20;

    private final GroupedAggregate plan;
    private final Vector[] columns;
    private final Vector[] keys;
    private final Vector[] results;
    private final Aggregates aggregates;
    private final int batchRows;
    private final BadRows badRows;
    private final Receiver output;
    private long[] rowtimes = new long[0];
    private int size;
    private long keyBytes;
    private long start;
    private long rowtime;

    WindowOutput(GroupedAggregate plan, Aggregates aggregates, BadRows badRows, Receiver output) {
        this.plan = plan;
        this.aggregates = aggregates;
        this.badRows = badRows;
        this.output = output;
        batchRows = aggregates.batchRows();
        columns = Vector.of(plan.columns());
        keys = Arrays.copyOfRange(columns, 1, 1 + plan.keys().size());
        results = Arrays.copyOfRange(columns, 1 + keys.length, columns.length);
    }

    /** Sets the start and the ROWTIME of the results that follow. */
    void window(long windowStart, long resultTime) {
        start = windowStart;
        rowtime = resultTime;
    }

    void add(byte[] key, int keyStart, int keyEnd, Slots slots, int state) {
        makeRoom();
        finish(key, keyStart, keyEnd, aggregates.results(slots, state, results, size));
    }

    void add(byte[] key, Frame frame) {
        makeRoom();
        finish(key, 0, key.length, frame.results(results, size));
    }

    private void makeRoom() {
        if (size == rowtimes.length) {
            rowtimes = Arrays.copyOf(rowtimes, Math.max(16, size * 2));
            for (Vector column : columns) {
                column.reserve(rowtimes.length);
            }
        }
    }

    private void finish(byte[] key, int keyStart, int keyEnd, @Nullable String failure) {
        GroupKeys.decode(key, keyStart, keys, size);
        if (failure != null) {
            reject(failure);
            return;
        }
        rowtimes[size] = rowtime;
        ((LongVector) columns[0]).set(size, start);
        keyBytes += keyEnd - keyStart;
        if (++size == batchRows || keyBytes >= BATCH_KEY_BYTES) {
            flush();
        }
    }

    /** No one row is to blame, so the dead letter is a row at the window's start that has only the keys. */
    private void reject(String failure) {
        Vector[] input = Vector.of(plan.input().columns());
        for (Vector column : input) {
            column.reserve(1);
            column.setNull(0);
        }
        for (int i = 0; i < keys.length; i++) {
            input[plan.keys().get(i)].copy(0, keys[i], size);
        }
        Batch group = Batch.dense(input, new long[] {start}, 1, Origins.NONE);
        badRows.reject(plan, group, 0, DeadLetter.Cause.EXPRESSION, failure);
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
