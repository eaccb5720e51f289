package io.pumphouse.spi.value;

import static io.pumphouse.spi.batch.Words.HIGH_BITS;
import static io.pumphouse.spi.batch.Words.ONES;

import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Words;

/** Runs of decimal digits, eight at a time: a loop over single digits mispredicts at each number of another length. */
public final class DigitRuns {
    private static final long ZEROS = ONES * '0';
    private static final int EIGHT_DIGITS = 100_000_000;

    private DigitRuns() {}

    /** The place of the first byte that is not a digit, or {@code to}. */
    public static int end(byte[] text, int from, int to) {
        int at = from;
        int digits;
        do {
            long word = Words.padded(text, at) ^ ZEROS;
            digits = Words.before(((word + ONES * (0x80 - 10)) | word) & HIGH_BITS);
            at += digits;
        } while (digits == Long.BYTES && at < to);
        return Math.min(at, to);
    }

    /** The value of up to 19 digits, which may wrap. */
    static long value(byte[] text, int from, int to) {
        long value = 0;
        int at = from;
        while (at < to) {
            int count = ((to - at - 1) & 7) + 1;
            long word = (Words.padded(text, at) ^ ZEROS) << (Long.SIZE - Byte.SIZE * count);
            long pairs = (word * 10 + (word >>> 8)) & 0x00FF00FF00FF00FFL;
            long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
            value = value * EIGHT_DIGITS + (int) (fours * 10_000 + (fours >>> 32));
            at += count;
        }
        return value;
    }

    /** Writes a number that is not negative, with zeros before it up to the width. */
    static void write(long value, int width, ByteOutput out) {
        int low = (int) value;
        int lowWidth = width;
        if (value >= EIGHT_DIGITS || width > Long.BYTES) {
            write(value / EIGHT_DIGITS, Math.max(1, width - Long.BYTES), out);
            low = (int) (value % EIGHT_DIGITS);
            lowWidth = Long.BYTES;
        }
        // Each step divides all lanes at once, by multiplying with a scaled reciprocal.
        long fours = low / 10_000 | (long) (low % 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        long digits = tens | (pairs - tens * 10) << 8;
        int dropped = Math.min(Words.before(digits), Long.BYTES - lowWidth);
        Words.put(out.room(Long.BYTES), out.size(), (digits | ZEROS) >>> (Byte.SIZE * dropped));
        out.resize(out.size() + Long.BYTES - dropped);
    }
}
