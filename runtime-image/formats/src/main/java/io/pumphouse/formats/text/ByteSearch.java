package io.pumphouse.formats.text;

import static io.pumphouse.spi.batch.Words.HIGH_BITS;
import static io.pumphouse.spi.batch.Words.ONES;

import io.pumphouse.spi.batch.Words;

/** Finds bytes eight at a time. Each search returns {@code to} if there is none. */
public final class ByteSearch {
    public static final int BYTE_ORDER_MARK_LENGTH = 3;

    private ByteSearch() {}

    public static int firstOf(byte[] bytes, int from, int to, byte a, byte b, byte c) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.padded(bytes, at);
            long hits = (equal(word, a) | equal(word, b) | equal(word, c)) & HIGH_BITS;
            if (hits != 0) {
                return Math.min(to, at + Words.before(hits));
            }
        }
        return to;
    }

    /** The first quote, backslash or control character. */
    public static int firstToEscape(byte[] bytes, int from, int to) {
        return firstToEscape(bytes, from, to, 0);
    }

    /** The same, or the first byte that is not ASCII. */
    public static int firstUnusual(byte[] bytes, int from, int to) {
        return firstToEscape(bytes, from, to, HIGH_BITS);
    }

    private static int firstToEscape(byte[] bytes, int from, int to, long otherBits) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.padded(bytes, at);
            long controls = (word - ONES * ' ') & ~word;
            long hits =
                    (equal(word, (byte) '"') | equal(word, (byte) '\\') | controls | (word & otherBits)) & HIGH_BITS;
            if (hits != 0) {
                return Math.min(to, at + Words.before(hits));
            }
        }
        return to;
    }

    public static boolean contains(byte[] bytes, int from, int to, char value) {
        return firstOf(bytes, from, to, (byte) value, (byte) value, (byte) value) < to;
    }

    /** Whether there is nothing but blanks, tabs and line ends. */
    public static boolean isBlank(byte[] bytes, int from, int to) {
        return afterBlanks(bytes, from, to) == to;
    }

    public static int afterBlanks(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\t' || bytes[at] == '\r')) {
            at++;
        }
        return at;
    }

    public static boolean isByteOrderMark(byte[] bytes, int at, int to) {
        return bytes[at] == (byte) 0xEF
                && to - at >= BYTE_ORDER_MARK_LENGTH
                && bytes[at + 1] == (byte) 0xBB
                && bytes[at + 2] == (byte) 0xBF;
    }

    /** Whether only more bytes can tell if a byte-order mark stands here. */
    public static boolean mayStartByteOrderMark(byte[] bytes, int at, int to) {
        return bytes[at] == (byte) 0xEF && to - at < BYTE_ORDER_MARK_LENGTH;
    }

    /** Sets the high bit of the lowest byte that equals the value, and of no lower one. */
    private static long equal(long word, byte value) {
        long difference = word ^ (ONES * (value & 0xFF));
        return (difference - ONES) & ~difference;
    }
}
