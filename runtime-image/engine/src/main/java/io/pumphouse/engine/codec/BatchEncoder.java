package io.pumphouse.engine.codec;

import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Writes a batch for {@link BatchDecoder}, little-endian: the row count, the horizon, the ROWTIMEs, then each column.
 * A column is a byte that says whether null flags follow, those flags, and the values of the rows that are not NULL.
 */
public final class BatchEncoder {
    private BatchEncoder() {}

    public static void encode(Batch batch, ByteOutput out) {
        put(out, Integer.BYTES + Long.BYTES).putInt(batch.count()).putLong(batch.horizon());
        longs(batch.rowtimes(), batch.rows(), batch.count(), out);
        for (Vector column : batch.columns()) {
            column(column, batch.rows(), batch.count(), out);
        }
    }

    private static void column(Vector vector, int[] selection, int selected, ByteOutput out) {
        int[] rows = withoutNulls(vector.nulls, selection, selected, out);
        int count = Math.min(selected, rows.length);
        if (vector instanceof LongVector longs) {
            longs(longs.values, rows, count, out);
        } else if (vector instanceof BytesVector strings) {
            strings(strings, rows, count, out);
        } else if (vector instanceof DoubleVector doubles) {
            ByteBuffer buffer = put(out, count * Double.BYTES);
            for (int i = 0; i < count; i++) {
                buffer.putDouble(doubles.values[rows[i]]);
            }
        } else if (vector instanceof WideDecimalVector decimals) {
            decimals(decimals, rows, count, out);
        } else if (vector instanceof ListVector lists) {
            lists(lists, rows, count, out);
        } else {
            for (Vector field : ((RowVector) vector).fields) {
                column(field, rows, count, out);
            }
        }
    }

    /** Writes the null flags, and returns the selection itself or, if there are NULLs, an exact array of the other rows. */
    private static int[] withoutNulls(boolean[] nulls, int[] rows, int count, ByteOutput out) {
        int missing = 0;
        for (int i = 0; i < count; i++) {
            missing += nulls[rows[i]] ? 1 : 0;
        }
        out.write(missing == 0 ? 0 : 1);
        if (missing == 0) {
            return rows;
        }
        int[] present = new int[count - missing];
        for (int i = 0, next = 0; i < count; i++) {
            out.write(nulls[rows[i]] ? 1 : 0);
            if (!nulls[rows[i]]) {
                present[next++] = rows[i];
            }
        }
        return present;
    }

    private static void longs(long[] values, int[] rows, int count, ByteOutput out) {
        ByteBuffer buffer = put(out, count * Long.BYTES);
        for (int i = 0; i < count; i++) {
            buffer.putLong(values[rows[i]]);
        }
    }

    /** The lengths, then the bytes. */
    private static void strings(BytesVector strings, int[] rows, int count, ByteOutput out) {
        ints(strings.lengths, rows, count, out);
        for (int i = 0; i < count; i++) {
            out.write(strings.arrays[rows[i]], strings.starts[rows[i]], strings.lengths[rows[i]]);
        }
    }

    /** For each a zero and a long, or a length and the digits in two's complement, big end first. */
    private static void decimals(WideDecimalVector decimals, int[] rows, int count, ByteOutput out) {
        ByteBuffer buffer = put(out, count * (1 + 2 * Long.BYTES));
        for (int i = 0; i < count; i++) {
            BigInteger large = decimals.large[rows[i]];
            if (large == null) {
                buffer.put((byte) 0).putLong(decimals.values[rows[i]]);
            } else {
                byte[] digits = large.toByteArray();
                buffer.put((byte) digits.length).put(digits);
            }
        }
        out.resize(buffer.position());
    }

    /** The lengths, then each child's entries. */
    private static void lists(ListVector lists, int[] rows, int count, ByteOutput out) {
        ints(lists.lengths, rows, count, out);
        int total = 0;
        for (int i = 0; i < count; i++) {
            total += lists.lengths[rows[i]];
        }
        int[] entries = new int[total];
        for (int i = 0, next = 0; i < count; i++) {
            for (int entry = 0; entry < lists.lengths[rows[i]]; entry++) {
                entries[next++] = lists.starts[rows[i]] + entry;
            }
        }
        for (Vector child : lists.children) {
            column(child, entries, total, out);
        }
    }

    private static void ints(int[] values, int[] rows, int count, ByteOutput out) {
        ByteBuffer buffer = put(out, count * Integer.BYTES);
        for (int i = 0; i < count; i++) {
            buffer.putInt(values[rows[i]]);
        }
    }

    /** Appends this many bytes, for the caller to fill. */
    private static ByteBuffer put(ByteOutput out, int length) {
        ByteBuffer buffer =
                ByteBuffer.wrap(out.room(length), out.size(), length).order(ByteOrder.LITTLE_ENDIAN);
        out.resize(out.size() + length);
        return buffer;
    }
}
