package io.pumphouse.engine.step;

import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.List;

/** Turns a row's keys into bytes that are equal exactly when the keys are, and back. Bytes and hash are stored formats. */
public final class GroupKeys {
    public static final int KEY_GROUPS = 128;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final byte NULL = 0;
    private static final byte EIGHT_BYTES = 1;
    private static final byte SIZED = 2;

    /** The keys that were encoded last. */
    public final ByteOutput bytes = new ByteOutput();

    private final int[] columns;

    public GroupKeys(List<Integer> columns) {
        this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Encodes a row's keys, and returns their hash, which is not negative. */
    public int encode(Vector[] vectors, int row) {
        bytes.resize(0);
        int length = appendPadded(vectors, row);
        int hash = hash(bytes.array(), 0, length);
        bytes.resize(length);
        return hash;
    }

    /** Adds a row's keys to {@link #bytes}, then eight zeros, and returns the length of the keys. */
    int appendPadded(Vector[] vectors, int row) {
        int start = bytes.size();
        for (int column : columns) {
            append(vectors[column], row);
        }
        int end = bytes.size();
        LONGS.set(bytes.room(Long.BYTES), end, 0L);
        bytes.resize(end + Long.BYTES);
        return end - start;
    }

    /** For keys this short, calling a library's checksum costs more than all the rest. */
    static int hash(byte[] padded, int start, int length) {
        long hash = 0;
        for (int at = start; at < start + length; at += Long.BYTES) {
            hash = (hash ^ (long) LONGS.get(padded, at)) * GOLDEN;
            hash ^= hash >>> 32;
        }
        return (int) ((hash * GOLDEN) >>> 33);
    }

    /** The top bits, so that the order of hashes is also the order of key groups. */
    public static int keyGroup(int hash) {
        return hash >>> 24;
    }

    private void append(Vector vector, int row) {
        if (vector.nulls[row]) {
            bytes.write(NULL);
        } else if (vector instanceof BytesVector strings) {
            appendSized(strings.arrays[row], strings.starts[row], strings.lengths[row]);
        } else if (vector instanceof LongVector longs) {
            appendLong(longs.values[row]);
        } else if (vector instanceof DoubleVector doubles) {
            // Adding zero turns -0.0 into 0.0.
            appendLong(Double.doubleToLongBits(doubles.values[row] + 0.0));
        } else {
            WideDecimalVector decimals = (WideDecimalVector) vector;
            BigInteger large = decimals.large[row];
            if (large == null) {
                appendLong(decimals.values[row]);
            } else {
                byte[] digits = large.toByteArray();
                appendSized(digits, 0, digits.length);
            }
        }
    }

    private void appendLong(long value) {
        bytes.write(EIGHT_BYTES);
        LONGS.set(bytes.room(Long.BYTES), bytes.size(), value);
        bytes.resize(bytes.size() + Long.BYTES);
    }

    private void appendSized(byte[] array, int start, int length) {
        bytes.write(SIZED);
        INTS.set(bytes.room(Integer.BYTES), bytes.size(), length);
        bytes.resize(bytes.size() + Integer.BYTES);
        bytes.write(array, start, length);
    }

    /** Sets a row of each vector from the keys at {@code start}. Strings go on referring to the array. */
    public static void decode(byte[] array, int start, Vector[] vectors, int row) {
        int at = start;
        for (Vector vector : vectors) {
            byte form = array[at++];
            if (form == NULL) {
                vector.setNull(row);
            } else if (form == EIGHT_BYTES) {
                Scalars.set(vector, row, (long) LONGS.get(array, at));
                at += Long.BYTES;
            } else {
                int length = (int) INTS.get(array, at);
                Scalars.set(vector, row, array, at + Integer.BYTES, length);
                at += Integer.BYTES + length;
            }
        }
    }
}
