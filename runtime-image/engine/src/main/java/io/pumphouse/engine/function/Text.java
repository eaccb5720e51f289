package io.pumphouse.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.value.StringText;
import java.util.Arrays;

/** A slice of UTF-8 that is used again for each row. */
public final class Text {
    byte[] bytes = new byte[0];
    int start;
    int end;
    private final ByteOutput own = new ByteOutput();

    public Text load(BytesVector vector, int row) {
        view(vector.arrays[row], vector.starts[row], vector.starts[row] + vector.lengths[row]);
        return this;
    }

    public void store(BytesVector vector, int row) {
        vector.setCopy(row, bytes, start, end - start);
    }

    void view(byte[] array, int from, int to) {
        bytes = array;
        start = from;
        end = to;
    }

    /** Becomes this many bytes of its own, for the caller to fill. */
    byte[] allocate(int length) {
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
    int find(Text other, int from, int to) {
        for (int at = start; at + to - from <= end; at++) {
            if (Arrays.equals(bytes, at, at + to - from, other.bytes, from, to)) {
                return at;
            }
        }
        return -1;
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
