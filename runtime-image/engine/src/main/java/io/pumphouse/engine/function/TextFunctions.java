package io.pumphouse.engine.function;

import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import java.util.Locale;

/** Functions of text. Places and lengths count Unicode code points. */
public final class TextFunctions {
    private TextFunctions() {}

    @SqlFunction(names = "UPPER", description = "The text in upper case.")
    public static void upper(Text result, Text text) {
        if (!shiftAscii(result, text, 'a', 'A')) {
            result.set(text.toString().toUpperCase(Locale.ROOT));
        }
    }

    @SqlFunction(names = "LOWER", description = "The text in lower case.")
    public static void lower(Text result, Text text) {
        if (!shiftAscii(result, text, 'A', 'a')) {
            result.set(text.toString().toLowerCase(Locale.ROOT));
        }
    }

    /** Moves the 26 letters from one case to the other; false if the text is not all ASCII. */
    private static boolean shiftAscii(Text result, Text text, char from, char to) {
        byte[] shifted = result.allocate(text.end - text.start);
        for (int at = text.start; at < text.end; at++) {
            byte next = text.bytes[at];
            if (next < 0) {
                return false;
            }
            shifted[at - text.start] = next >= from && next < from + 26 ? (byte) (next - from + to) : next;
        }
        return true;
    }

    @SqlFunction(
            names = {"CHAR_LENGTH", "CHARACTER_LENGTH"},
            description = "The number of characters.")
    @SqlFunction.As(TypeKind.INTEGER)
    public static long length(Text text) {
        return text.charactersBefore(text.end);
    }

    @SqlFunction(names = "SUBSTRING", description = "The characters from a place on, counted from 1.")
    public static void substring(Text result, Text text, long from) {
        result.view(text.bytes, text.skip(text.start, Math.max(from, 1) - 1), text.end);
    }

    @SqlFunction(names = "SUBSTRING", description = "So many characters from a place on, counted from 1.")
    public static void substring(Text result, Text text, long from, long length) {
        if (length < 0) {
            throw new BadValueException("the length for SUBSTRING is negative");
        }
        substring(result, text, from);
        long inside = from < 1 ? Math.max(from + length, 1) - 1 : length;
        result.end = text.skip(result.start, inside);
    }

    @SqlFunction(
            names = "POSITION",
            description = "Where the first text starts in the second, from 1; 0 if it is absent.")
    @SqlFunction.As(TypeKind.INTEGER)
    public static long position(Text part, Text text) {
        int at = text.find(part, part.start, part.end);
        return at < 0 ? 0 : text.charactersBefore(at) + 1L;
    }

    @SqlFunction(names = "LTRIM", description = "The first text without any leading characters that are in the second.")
    public static void trimLeading(Text result, Text text, Text unwanted) {
        int at = text.start;
        while (at < text.end && unwanted.find(text, at, text.skip(at, 1)) >= 0) {
            at = text.skip(at, 1);
        }
        result.view(text.bytes, at, text.end);
    }

    @SqlFunction(
            names = "RTRIM",
            description = "The first text without any trailing characters that are in the second.")
    public static void trimTrailing(Text result, Text text, Text unwanted) {
        int end = text.end;
        while (end > text.start) {
            int last = end - 1;
            while (Text.continues(text.bytes[last])) {
                last--;
            }
            if (unwanted.find(text, last, end) < 0) {
                break;
            }
            end = last;
        }
        result.view(text.bytes, text.start, end);
    }

    @SqlFunction(names = "BTRIM", description = "The first text without the characters of the second at either end.")
    public static void trimBoth(Text result, Text text, Text unwanted) {
        trimLeading(result, text, unwanted);
        trimTrailing(result, result, unwanted);
    }
}
