package io.pumphouse.spi.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Character and binary strings. A value that does not fit throws {@link BadValueException}. */
public final class StringText {
    private static final Pattern HEX = Pattern.compile("[xX]'(\\p{XDigit}*+)'|\\\\x(\\p{XDigit}*+)");
    private static final Set<String> NULL_WORDS = Set.of("", "NULL", "\\N");

    private StringText() {}

    /** Whether a trimmed cell stands for NULL, in a column that does not hold strings. */
    public static boolean meansNull(String cell) {
        return NULL_WORDS.contains(cell.toUpperCase(Locale.ROOT));
    }

    /** Checks the encoding and the length, and pads a CHAR. The vector may go on referring to the bytes. */
    public static void setText(BytesVector vector, int row, byte[] text, int from, int to) {
        int characters = isAscii(text, from, to) ? to - from : checkedCharacters(text, from, to);
        if (characters > vector.type.precision()) {
            throw tooLong(vector.type, characters + " characters");
        }
        setPadded(vector, row, text, from, to, characters);
    }

    /** As {@link #setText} for valid UTF-8, but cuts what is too long, as CAST does. */
    public static void setTruncated(BytesVector vector, int row, byte[] text, int from, int to) {
        int end = skipCharacters(text, from, to, vector.type.precision());
        setPadded(vector, row, text, from, end, characters(text, from, end));
    }

    /** Checks the length of raw bytes, and pads a BINARY. The vector may go on referring to them. */
    public static void setBinary(BytesVector vector, int row, byte[] bytes, int from, int to) {
        if (to - from > vector.type.precision()) {
            throw tooLong(vector.type, (to - from) + " bytes");
        }
        setPadded(vector, row, bytes, from, to, to - from);
    }

    /** Reads Base64, or hex digits that are marked as such: X'3F' or \x3f. */
    public static byte[] parseBinary(byte[] text, int from, int to) {
        String spelled = trimmed(text, from, to);
        Matcher hex = HEX.matcher(spelled);
        try {
            return hex.matches()
                    ? HexFormat.of().parseHex(hex.group(hex.group(1) == null ? 2 : 1))
                    : Base64.getDecoder().decode(spelled.replace('-', '+').replace('_', '/'));
        } catch (IllegalArgumentException e) {
            throw Excerpt.bad(text, from, to, "is not binary data in Base64 or in the form X'3F00'");
        }
    }

    public static void writeBase64(byte[] bytes, int from, int to, ByteOutput out) {
        ByteBuffer encoded = Base64.getEncoder().encode(ByteBuffer.wrap(bytes, from, to - from));
        int length = encoded.remaining();
        encoded.get(out.room(length), out.size(), length);
        out.resize(out.size() + length);
    }

    /** The number of code points in valid UTF-8. */
    public static int characters(byte[] text, int from, int to) {
        int count = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = Words.at(text, at);
            count += Long.BYTES - Long.bitCount(word & ~(word << 1) & Words.HIGH_BITS);
        }
        for (; at < to; at++) {
            count += isContinuation(text[at]) ? 0 : 1;
        }
        return count;
    }

    /** Where valid UTF-8 goes on after this many code points, or its end. */
    public static int skipCharacters(byte[] text, int from, int to, int count) {
        if (count >= to - from) {
            return to;
        }
        int seen = 0;
        for (int at = from; at < to; at++) {
            if (!isContinuation(text[at]) && seen++ == count) {
                return at;
            }
        }
        return to;
    }

    /** Whether the bytes are well formed: no overlong form, no surrogate, nothing past U+10FFFF. */
    public static boolean isUtf8(byte[] text, int from, int to) {
        int at = afterAscii(text, from, to);
        while (at < to) {
            int lead = text[at++] & 0xFF;
            if (lead < 0x80) {
                continue;
            }
            int following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
            if (lead < 0xC2 || lead > 0xF4 || to - at < following) {
                return false;
            }
            int second = text[at] & 0xFF;
            if (second < (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
                    || second > (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)
                    || !isContinuation(text[at + following - 1])
                    || !isContinuation(text[at + following / 2])) {
                return false;
            }
            at += following;
        }
        return true;
    }

    /** The text without blanks around it. The no-break spaces that spreadsheets write count as blanks. */
    public static String trimmed(byte[] text, int from, int to) {
        return new String(text, from, to - from, UTF_8)
                .replace('\u00A0', ' ')
                .replace('\u202F', ' ')
                .strip();
    }

    static boolean isAscii(byte[] text, int from, int to) {
        return afterAscii(text, from, to) == to;
    }

    private static int afterAscii(byte[] text, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long high = Words.padded(text, at) & Words.HIGH_BITS;
            if (high != 0) {
                return Math.min(to, at + Words.before(high));
            }
        }
        return to;
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }

    private static int checkedCharacters(byte[] text, int from, int to) {
        if (!isUtf8(text, from, to)) {
            throw Excerpt.bad(text, from, to, "is not valid UTF-8");
        }
        return characters(text, from, to);
    }

    private static void setPadded(BytesVector vector, int row, byte[] value, int from, int to, int length) {
        TypeKind kind = vector.type.kind();
        if (kind == TypeKind.VARCHAR || kind == TypeKind.VARBINARY || length == vector.type.precision()) {
            vector.set(row, value, from, to - from);
            return;
        }
        vector.allocate(row, to - from + vector.type.precision() - length);
        int start = vector.starts[row];
        System.arraycopy(value, from, vector.arrays[row], start, to - from);
        Arrays.fill(
                vector.arrays[row], start + to - from, start + vector.lengths[row], (byte) (kind.isText() ? ' ' : 0));
    }

    private static BadValueException tooLong(SqlType type, String length) {
        return new BadValueException("a value of " + length + " is too long for " + type + "; declare a longer type");
    }
}
