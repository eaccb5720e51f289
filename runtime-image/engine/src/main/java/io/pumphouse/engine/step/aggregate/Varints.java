package io.pumphouse.engine.step.aggregate;

import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;

/** Numbers as state stores them: zigzagged, then seven bits to a byte. */
public final class Varints {
    private static final int LONGEST = 10;

    private Varints() {}

    public static void write(long number, ByteOutput out) {
        byte[] array = out.room(LONGEST);
        int at = out.size();
        long rest = (number << 1) ^ (number >> 63);
        for (; rest >>> 7 != 0; rest >>>= 7) {
            array[at++] = (byte) (rest | 0x80);
        }
        array[at++] = (byte) rest;
        out.resize(at);
    }

    public static long read(ByteBuffer in) {
        long zigzag = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            zigzag |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
    }
}
