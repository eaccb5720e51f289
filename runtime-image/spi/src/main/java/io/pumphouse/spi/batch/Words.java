package io.pumphouse.spi.batch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes as one long, with the first of them lowest. */
public final class Words {
    public static final long ONES = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    static final int SLACK = 2 * Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long at(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** As {@link #at}, but what lies past the array's end reads as zeros. */
    public static long padded(byte[] bytes, int at) {
        return at <= bytes.length - Long.BYTES ? at(bytes, at) : tail(bytes, at);
    }

    public static void put(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    /** As {@link System#arraycopy} between two arrays, but it may spoil up to {@link #SLACK} bytes from the target's place. */
    static void copy(byte[] source, int from, byte[] target, int to, int length) {
        // For a short value, calling the JDK's routine costs several times what the copying does.
        if (length <= SLACK && from <= source.length - SLACK) {
            put(target, to, at(source, from));
            put(target, to + Long.BYTES, at(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, to, length);
        }
    }

    /** As {@link java.util.Arrays#compareUnsigned}, and quicker for short values. */
    public static int compare(byte[] left, int i, int leftLength, byte[] right, int j, int rightLength) {
        int shared = Math.min(leftLength, rightLength);
        for (int at = 0; at < shared; at += Long.BYTES) {
            long difference = padded(left, i + at) ^ padded(right, j + at);
            if (difference != 0) {
                int place = at + before(difference);
                return place < shared ? (left[i + place] & 0xFF) - (right[j + place] & 0xFF) : leftLength - rightLength;
            }
        }
        return leftLength - rightLength;
    }

    /** How many bytes precede the first that has a bit set: 8 if none has. */
    public static int before(long flags) {
        return Long.numberOfTrailingZeros(flags) >>> 3;
    }

    private static long tail(byte[] bytes, int from) {
        long word = 0;
        for (int at = bytes.length - 1; at >= from; at--) {
            word = word << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return word;
    }
}
