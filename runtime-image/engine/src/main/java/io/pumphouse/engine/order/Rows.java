package io.pumphouse.engine.order;

import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Rows that were copied out of batches, strings and all. */
final class Rows {
    final Vector[] columns;
    long[] times = new long[0];
    int size;

    /** Roughly what the values take. */
    long bytes;

    Rows(List<Column> schema) {
        columns = Vector.of(schema);
    }

    /** Adds the rows at {@code places[from]} up to but not including {@code places[to]}. */
    void append(Vector[] source, long[] rowtimes, int[] places, int from, int to) {
        int needed = size + to - from;
        if (times.length < needed) {
            times = Arrays.copyOf(times, Math.max(needed, 2 * times.length));
        }
        copy(rowtimes, places, from, to, times);
        bytes += (long) (to - from) * Long.BYTES * (1 + 2 * columns.length);
        for (int column = 0; column < columns.length; column++) {
            columns[column].reserve(needed);
            append(columns[column], source[column], places, from, to);
        }
        size = needed;
    }

    void append(Batch batch) {
        append(batch.columns(), batch.rowtimes(), batch.rows(), 0, batch.count());
    }

    private void append(Vector target, Vector source, int[] places, int from, int to) {
        if (target instanceof LongVector longs) {
            copy(((LongVector) source).values, places, from, to, longs.values);
        } else if (target instanceof DoubleVector doubles) {
            double[] values = ((DoubleVector) source).values;
            for (int i = from; i < to; i++) {
                doubles.values[size + i - from] = values[places[i]];
            }
        } else {
            for (int i = from; i < to; i++) {
                own(target, size + i - from, source, places[i]);
            }
            return;
        }
        for (int i = from; i < to; i++) {
            target.nulls[size + i - from] = source.nulls[places[i]];
        }
    }

    private void copy(long[] values, int[] places, int from, int to, long[] target) {
        for (int i = from; i < to; i++) {
            target[size + i - from] = values[places[i]];
        }
    }

    private void own(Vector target, int row, Vector source, int sourceRow) {
        if (source.nulls[sourceRow]) {
            target.setNull(row);
        } else if (source instanceof BytesVector strings) {
            ((BytesVector) target)
                    .setCopy(row, strings.arrays[sourceRow], strings.starts[sourceRow], strings.lengths[sourceRow]);
            bytes += strings.lengths[sourceRow];
        } else if (source instanceof RowVector record) {
            target.nulls[row] = false;
            ownEach(((RowVector) target).fields, row, record.fields, sourceRow);
        } else if (source instanceof ListVector list) {
            ListVector copy = (ListVector) target;
            copy.begin(row);
            for (int i = 0; i < list.lengths[sourceRow]; i++) {
                ownEach(copy.children, copy.addEntry(row), list.children, list.starts[sourceRow] + i);
            }
        } else {
            target.copy(row, source, sourceRow);
        }
    }

    private void ownEach(Vector[] targets, int row, Vector[] sources, int sourceRow) {
        bytes += 2L * Long.BYTES * targets.length;
        for (int i = 0; i < targets.length; i++) {
            own(targets[i], row, sources[i], sourceRow);
        }
    }

    Batch batch(int[] places, int count) {
        return new Batch(columns, times, places, count, Long.MAX_VALUE, Origins.NONE);
    }

    Batch all() {
        return batch(Batch.firstRows(size), size);
    }

    void clear() {
        size = 0;
        bytes = 0;
        for (Vector column : columns) {
            column.reset();
        }
    }

    /** The places of the rows, sorted. Equal rows keep their order. The JDK sorts by a comparator only what is boxed. */
    int[] order(IntBinaryOperator comparator) {
        int[] places = Arrays.copyOf(Batch.firstRows(size), size);
        mergeSort(places, new int[size], 0, size, comparator);
        return places;
    }

    private static void mergeSort(int[] places, int[] spare, int from, int to, IntBinaryOperator comparator) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(places, spare, from, middle, comparator);
        mergeSort(places, spare, middle, to, comparator);
        if (comparator.applyAsInt(places[middle - 1], places[middle]) <= 0) {
            return;
        }
        System.arraycopy(places, from, spare, from, middle - from);
        for (int left = from, right = middle, next = from; left < middle; next++) {
            boolean takeRight = right < to && comparator.applyAsInt(spare[left], places[right]) > 0;
            places[next] = takeRight ? places[right++] : spare[left++];
        }
    }
}
