package io.pumphouse.engine.function;

import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.SqlFunction;
import io.pumphouse.spi.value.SearchSteps;
import java.util.Locale;

/** Functions of text. Places and lengths count Unicode code points. */
public final class TextFunctions {
    private TextFunctions() {}

    @SqlFunction(names = "UPPER", description = "The text in upper case.", example = "UPPER('straße') => STRASSE")
    public static void upper(Text result, Text text) {
        if (!shiftAscii(result, text, 'a', 'A')) {
            result.set(text.toString().toUpperCase(Locale.ROOT));
        }
    }

    @SqlFunction(names = "LOWER", description = "The text in lower case.", example = "LOWER('ÉCU') => écu")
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
            names = {"CHAR_LENGTH", "CHARACTER_LENGTH", "LENGTH"},
            description = "The number of characters.",
            example = "CHAR_LENGTH('né') => 2")
    public static int length(Text text) {
        return text.characters();
    }

    @SqlFunction(
            names = "INITCAP",
            description = "The first letter after each blank in upper case, and the rest in lower.",
            example = "INITCAP('élan o''HARA-smith') => Élan O'hara-smith")
    public static String capitalized(String text) {
        StringBuilder out = new StringBuilder(text.length());
        int previous = ' ';
        for (int at = 0; at < text.length(); at += Character.charCount(previous)) {
            int next = text.codePointAt(at);
            out.appendCodePoint(
                    Character.isWhitespace(previous) ? Character.toTitleCase(next) : Character.toLowerCase(next));
            previous = next;
        }
        return out.toString();
    }

    @SqlFunction(
            names = "ASCII",
            description = "The code point of the first character, or 0.",
            example = "ASCII('€1') => 8364")
    public static int codePoint(Text text) {
        text.end = text.skip(text.start, 1);
        return text.length() == 0 ? 0 : text.toString().codePointAt(0);
    }

    @SqlFunction(names = "CHR", description = "The character with a code point.", example = "CHR(8364) => €")
    public static String character(int codePoint) {
        if (!Character.isValidCodePoint(codePoint) || Character.getType(codePoint) == Character.SURROGATE) {
            throw new BadValueException(codePoint + " is not the code point of a character");
        }
        return Character.toString(codePoint);
    }

    @SqlFunction(
            names = "STARTS_WITH",
            description = "Whether the text starts with a part.",
            example = "STARTS_WITH('sensor-7', 'sen') => TRUE")
    public static boolean startsWith(Text text, Text part) {
        return text.hasAt(text.start, part);
    }

    @SqlFunction(
            names = "ENDS_WITH",
            description = "Whether the text ends with a part.",
            example = "ENDS_WITH('a.csv', '.json') => FALSE")
    public static boolean endsWith(Text text, Text part) {
        return text.hasAt(text.end - part.length(), part);
    }

    @SqlFunction(
            names = "LEFT",
            description = "The first so many characters.",
            example = "LEFT('pumphouse', 4) => pump")
    public static void left(Text result, Text text, long length) {
        substring(result, text, 1, Math.max(length, 0));
    }

    @SqlFunction(
            names = "RIGHT",
            description = "The last so many characters.",
            example = "RIGHT('pumphouse', 5) => house")
    public static void right(Text result, Text text, long length) {
        substring(result, text, text.characters() - Math.max(length, 0) + 1);
    }

    @SqlFunction(
            names = "SUBSTR",
            description = "The characters from a place on, counted from 1.",
            example = "SUBSTR('123456789', 7) => 789")
    public static void substring(Text result, Text text, long from) {
        result.view(text.bytes, text.skip(text.start, Math.max(from, 1) - 1), text.end);
    }

    @SqlFunction(
            names = "SUBSTR",
            description = "So many characters from a place on.",
            example = "SUBSTR('123456789', 3, 4) => 3456")
    public static void substring(Text result, Text text, long from, long length) {
        substring(result, text, from);
        result.end = text.skip(result.start, lengthInside(from, length));
    }

    /** What is left of a length that starts before the first place. */
    static long lengthInside(long from, long length) {
        if (length < 0) {
            throw new BadValueException("the length for SUBSTRING is negative");
        }
        return from < 1 ? Math.max(from + length, 1) - 1 : length;
    }

    @SqlFunction(
            names = "POSITION",
            description = "Where a part starts, counted from 1; 0 if it is absent. Write `POSITION(part IN text)`.",
            example = "POSITION('b' IN 'abab') => 2")
    public static int position(Text part, Text text) {
        int at = text.find(part, part.start, part.end);
        return at < 0 ? 0 : text.charactersBefore(at) + 1;
    }

    @SqlFunction(
            names = "POSITION",
            description = "The same, looking from a start on.",
            example = "POSITION('b' IN 'abab' FROM 3) => 4")
    public static int position(Text part, Text text, long start) {
        int at = text.indexOf(part.bytes, part.start, part.end, text.skip(text.start, Math.max(start, 1) - 1));
        return at < 0 ? 0 : text.charactersBefore(at) + 1;
    }

    @SqlFunction(
            names = "LTRIM",
            description = "Drops the unwanted characters at the start; blanks if none are given.",
            example = "LTRIM('007', '0') => 7")
    public static void trimLeading(Text result, Text text, Text unwanted) {
        int at = text.start;
        while (at < text.end && unwanted.find(text, at, text.skip(at, 1)) >= 0) {
            SearchSteps.check((long) (at - text.start) * unwanted.length(), text.length());
            at = text.skip(at, 1);
        }
        result.view(text.bytes, at, text.end);
    }

    @SqlFunction(names = "RTRIM", description = "Drops them at the end.", example = "RTRIM('1.500', '0.') => 1.5")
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
            SearchSteps.check((long) (text.end - end) * unwanted.length(), text.length());
            end = last;
        }
        result.view(text.bytes, text.start, end);
    }

    @SqlFunction(names = "BTRIM", description = "Drops them at both ends.", example = "BTRIM('[a]', '[]') => a")
    public static void trimBoth(Text result, Text text, Text unwanted) {
        trimLeading(result, text, unwanted);
        trimTrailing(result, result, unwanted);
    }
}
