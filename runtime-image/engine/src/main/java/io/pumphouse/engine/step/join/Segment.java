package io.pumphouse.engine.step.join;

import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Some rows that arrived one after another, held by column. They leave memory together. */
final class Segment implements Held {
    static final int PLACE_BITS = 14;
    static final int ROWS = 1 << PLACE_BITS;

    private static final int BYTES_PER_ROW = 2 * Long.BYTES + Integer.BYTES;
    private static final int BYTES_PER_VALUE = 13;

    final long id;
    final Vector[] columns;
    final BitSet matched = new BitSet();
    /** Added, or first matched, since the last checkpoint. */
    final BitSet unsaved = new BitSet();

    final BitSet storedGroups = new BitSet();
    long[] times = new long[0];
    int[] hashes = new int[0];
    /** For each row, the address of the one before it in its chain of the index. */
    long[] previous = new long[0];

    int size;
    /** How many checkpoints have stored rows of it. */
    int pieces;

    /** No row that has yet to expire is older. */
    long oldest = Long.MAX_VALUE;

    long newest = Long.MIN_VALUE;
    /** The size of the arrays that its strings lie in. */
    long backingBytes;

    Segment(long id, List<Column> schema) {
        this.id = id;
        columns = Vector.of(schema);
    }

    /** Takes over the arrays of a segment that nothing reads any more. */
    Segment(long id, Segment spent) {
        this.id = id;
        columns = spent.columns;
        times = spent.times;
        hashes = spent.hashes;
        previous = spent.previous;
    }

    /** Copies a run of rows, but for their hashes. The bytes of their strings must never change. */
    void set(int place, Batch batch, int row, int count) {
        int end = place + count;
        if (end > times.length) {
            grow(Math.max(16, 2 * Integer.highestOneBit(end - 1)));
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i].copyRun(place, batch.columns()[i], row, count);
        }
        System.arraycopy(batch.rowtimes(), row, times, place, count);
        for (int i = place; i < end; i++) {
            oldest = Math.min(oldest, times[i]);
            newest = Math.max(newest, times[i]);
        }
        size = Math.max(size, end);
    }

    private void grow(int capacity) {
        times = Arrays.copyOf(times, capacity);
        hashes = Arrays.copyOf(hashes, capacity);
        previous = Arrays.copyOf(previous, capacity);
        for (Vector column : columns) {
            column.reserve(capacity);
        }
    }

    @Override
    public void matched(int row) {
        if (!matched.get(row)) {
            matched.set(row);
            unsaved.set(row);
        }
    }

    long address(int place) {
        return id << PLACE_BITS | place;
    }

    Batch select(int[] places, int count) {
        return new Batch(columns, times, places, count, Long.MAX_VALUE, Origins.NONE);
    }

    long heapBytes() {
        return backingBytes + heapBytes(times.length, columns.length);
    }

    /** What rows take besides the bytes of their strings. */
    static long heapBytes(int rows, int columns) {
        return (long) rows * (BYTES_PER_ROW + BYTES_PER_VALUE * columns);
    }
}
