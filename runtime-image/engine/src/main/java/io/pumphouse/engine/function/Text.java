package io.pumphouse.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.Words;
import io.pumphouse.spi.value.Excerpt;
import io.pumphouse.spi.value.SearchSteps;
import io.pumphouse.spi.value.StringText;
import java.util.Arrays;

/**
 * A VARCHAR as a slice of UTF-8, which is used again for each row. A built-in function that gives one is void, and fills
 * its first parameter.
 */
public final class Text {
    private static final int GROWTH = 4;
    private static final int ALLOWANCE = 64 * 1024;
    private static final int LONGEST_GROWN = 64 << 20;

    private boolean isNull;
    byte[] bytes = new byte[0];
    int start;
    int end;
    private final ByteOutput own = new ByteOutput();

    static Text of(String constant) {
        Text text = new Text();
        text.set(constant);
        return text;
    }

    public Text load(BytesVector vector, int row) {
        view(vector.arrays[row], vector.starts[row], vector.starts[row] + vector.lengths[row]);
        return this;
    }

    /** Puts it in row 0, unless it is NULL, and tells whether it is. */
    @SuppressWarnings("ReferenceEquality") // Only its own array is written over for the next row.
    public boolean store(BytesVector vector) {
        if (isNull) {
            return true;
        }
        if (bytes == own.array()) {
            vector.setCopy(0, bytes, start, length());
        } else {
            vector.set(0, bytes, start, length());
        }
        return false;
    }

    void setNull() {
        isNull = true;
    }

    int length() {
        return end - start;
    }

    int characters() {
        return charactersBefore(end);
    }

    boolean isAscii() {
        return characters() == length();
    }

    /** Drops the blanks at both ends, and tells whether anything is left. */
    boolean strip() {
        while (start < end && bytes[start] == ' ') {
            start++;
        }
        while (start < end && bytes[end - 1] == ' ') {
            end--;
        }
        return start < end;
    }

    /** Becomes empty, for {@link #append}. */
    void clear() {
        allocate(0);
    }

    void append(byte[] source, int from, int to) {
        own.resize(end);
        own.write(source, from, to - from);
        view(own.array(), 0, own.size());
    }

    void append(Text other) {
        append(other.bytes, other.start, other.end);
    }

    /** Fails the row if a result of this many bytes is out of proportion to the text that it is made from. */
    void checkGrowth(long resultBytes) {
        long most = Math.min((long) GROWTH * length() + ALLOWANCE, Math.max(LONGEST_GROWN, length()));
        if (resultBytes > most) {
            throw new BadValueException("the result would be over " + most + " bytes long");
        }
    }

    String excerpt() {
        return Excerpt.of(bytes, start, end);
    }

    void view(byte[] array, int from, int to) {
        isNull = false;
        bytes = array;
        start = from;
        end = to;
    }

    /** Becomes this many bytes of its own, for the caller to fill. */
    byte[] allocate(int length) {
        own.resize(0);
        view(own.room(length), 0, length);
        return bytes;
    }

    void set(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        view(utf8, 0, utf8.length);
    }

    /** Where the character that is {@code count} after the one at {@code from} starts, or the end. */
    int skip(int from, long count) {
        return StringText.skipCharacters(bytes, from, end, (int) Math.min(count, end));
    }

    int charactersBefore(int limit) {
        return StringText.characters(bytes, start, limit);
    }

    /** Where some bytes of another text first occur in this one, or -1. */
    int find(Text other, int partStart, int partEnd) {
        return indexOf(other.bytes, partStart, partEnd, start);
    }

    /** Where a separator first occurs from a place on, or -1. An empty one occurs nowhere. */
    int separator(Text part, int from) {
        return part.length() == 0 ? -1 : indexOf(part.bytes, part.start, part.end, from);
    }

    boolean separatesAt(int at, Text part) {
        return part.length() > 0 && hasAt(at, part);
    }

    int indexOf(byte[] part, int partStart, int partEnd, int from) {
        int length = partEnd - partStart;
        if (length == 0) {
            return from <= end ? from : -1;
        }
        long steps = 0;
        for (int at = next(part[partStart], from); at <= end - length; at = next(part[partStart], at + 1)) {
            int alike = length == 1 ? -1 : Arrays.mismatch(bytes, at, at + length, part, partStart, partEnd);
            if (alike < 0) {
                return at;
            }
            steps += alike;
            SearchSteps.check(steps, length());
        }
        return -1;
    }

    /** Where a byte next occurs, found eight at a time; the end or beyond if it does not. */
    private int next(byte wanted, int from) {
        for (int at = from; at < end; at += Long.BYTES) {
            long differences = Words.padded(bytes, at) ^ (Words.ONES * (wanted & 0xFF));
            long zeros = (differences - Words.ONES) & ~differences & Words.HIGH_BITS;
            if (zeros != 0) {
                return at + Words.before(zeros);
            }
        }
        return end;
    }

    boolean hasAt(int at, Text part) {
        return hasAt(at, part.bytes, part.start, part.end);
    }

    boolean hasAt(int at, byte[] part, int from, int to) {
        return at >= start
                && to - from <= end - at
                && (from == to
                        || (bytes[at] == part[from] && Arrays.equals(bytes, at, at + to - from, part, from, to)));
    }

    /** Whether this byte is not the first of its character. */
    static boolean continues(byte value) {
        return (value & 0xC0) == 0x80;
    }

    @Override
    public String toString() {
        return new String(bytes, start, end - start, UTF_8);
    }
}
