package io.pumphouse.spi.batch;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Some rows of some vectors. It is valid only during the call that it is passed to, which must not change it.
 *
 * @param rowtimes microseconds since the epoch, indexed as the vectors are
 * @param rows its first {@code count} entries are the places of the rows in the vectors, ascending
 * @param horizon a ROWTIME beyond this was too far ahead of the clock when it was read
 */
public record Batch(Vector[] columns, long[] rowtimes, int[] rows, int count, long horizon, Origins origins) {
    /** Callers only read it, so one array serves all. */
    private static volatile int[] everyRow = new int[0];

    /** The first {@code count} rows of the vectors. */
    public static Batch dense(Vector[] columns, long[] rowtimes, int count, Origins origins) {
        return new Batch(columns, rowtimes, firstRows(count), count, Long.MAX_VALUE, origins);
    }

    /** An array that starts 0, 1, 2 and has at least this many entries. */
    public static int[] firstRows(int count) {
        int[] rows = everyRow;
        if (rows.length < count) {
            rows = IntStream.range(0, 2 * count).toArray();
            everyRow = rows;
        }
        return rows;
    }

    /** How many rows a vector must hold to be indexed as this batch is. */
    public int extent() {
        return count == 0 ? 0 : rows[count - 1] + 1;
    }

    public Batch select(int[] selected, int selectedCount) {
        return new Batch(columns, rowtimes, selected, selectedCount, horizon, origins);
    }

    /** The rows from one place in the selection up to another, which is left out. */
    public Batch slice(int from, int to) {
        return select(from == 0 ? rows : Arrays.copyOfRange(rows, from, to), to - from);
    }

    public Batch withColumns(Vector[] projected) {
        return new Batch(projected, rowtimes, rows, count, horizon, origins);
    }

    public Batch withOrigins(Origins other) {
        return new Batch(columns, rowtimes, rows, count, horizon, other);
    }
}
