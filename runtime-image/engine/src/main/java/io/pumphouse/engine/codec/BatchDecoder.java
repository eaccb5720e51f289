package io.pumphouse.engine.codec;

import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Reads what {@link BatchEncoder} wrote. A batch refers to the bytes, and is valid until the next is read. */
public final class BatchDecoder {
    private final Vector[] vectors;
    private long[] rowtimes = new long[0];

    public BatchDecoder(List<Column> columns) {
        vectors = Vector.of(columns);
    }

    public Batch decode(ByteBuffer bytes) {
        ByteBuffer in = bytes.order(ByteOrder.LITTLE_ENDIAN);
        int count = in.getInt();
        long horizon = in.getLong();
        if (rowtimes.length < count) {
            rowtimes = new long[2 * count];
        }
        longs(in, rowtimes, Batch.firstRows(count), count);
        for (Vector vector : vectors) {
            vector.reset();
            vector.reserve(count);
            column(in, vector, Batch.firstRows(count), count);
        }
        return new Batch(vectors, rowtimes, Batch.firstRows(count), count, horizon, Origins.NONE);
    }

    private static void column(ByteBuffer in, Vector vector, int[] selection, int selected) {
        int[] rows = withoutNulls(in, vector.nulls, selection, selected);
        int count = Math.min(selected, rows.length);
        if (vector instanceof LongVector longs) {
            longs(in, longs.values, rows, count);
        } else if (vector instanceof BytesVector strings) {
            strings(in, strings, rows, count);
        } else if (vector instanceof DoubleVector doubles) {
            for (int i = 0; i < count; i++) {
                doubles.values[rows[i]] = in.getDouble();
            }
        } else if (vector instanceof WideDecimalVector decimals) {
            decimals(in, decimals, rows, count);
        } else if (vector instanceof ListVector lists) {
            lists(in, lists, rows, count);
        } else {
            for (Vector field : ((RowVector) vector).fields) {
                column(in, field, rows, count);
            }
        }
    }

    private static int[] withoutNulls(ByteBuffer in, boolean[] nulls, int[] rows, int count) {
        if (in.get() == 0) {
            Arrays.fill(nulls, 0, count == 0 ? 0 : rows[count - 1] + 1, false);
            return rows;
        }
        int[] present = new int[count];
        int next = 0;
        for (int i = 0; i < count; i++) {
            nulls[rows[i]] = in.get() != 0;
            if (!nulls[rows[i]]) {
                present[next++] = rows[i];
            }
        }
        return Arrays.copyOf(present, next);
    }

    private static void longs(ByteBuffer in, long[] values, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            values[rows[i]] = in.getLong();
        }
    }

    // The buffer is always one that wraps a whole array.
    @SuppressWarnings("ByteBufferBackingArray")
    private static void strings(ByteBuffer in, BytesVector strings, int[] rows, int count) {
        byte[] array = in.array();
        int start = in.position() + count * Integer.BYTES;
        for (int i = 0; i < count; i++) {
            int length = in.getInt();
            strings.set(rows[i], array, start, length);
            start += length;
        }
        in.position(start);
    }

    private static void decimals(ByteBuffer in, WideDecimalVector decimals, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            int length = in.get();
            if (length == 0) {
                decimals.set(rows[i], in.getLong());
            } else {
                byte[] digits = new byte[length];
                in.get(digits);
                decimals.set(rows[i], new BigInteger(digits));
            }
        }
    }

    private static void lists(ByteBuffer in, ListVector lists, int[] rows, int count) {
        int total = 0;
        for (int i = 0; i < count; i++) {
            lists.starts[rows[i]] = total;
            lists.lengths[rows[i]] = in.getInt();
            total += lists.lengths[rows[i]];
        }
        for (Vector child : lists.children) {
            child.reserve(total);
            column(in, child, Batch.firstRows(total), total);
        }
    }
}
