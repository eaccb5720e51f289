package io.pumphouse.spi.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes as one long, with the first of them lowest. */
public final class Words {
    public static final long ONES = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long at(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** As {@link #at}, but what lies past the array's end reads as zeros. */
    public static long padded(byte[] bytes, int at) {
        return at <= bytes.length - Long.BYTES ? at(bytes, at) : tail(bytes, at);
    }

    static void put(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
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
