package io.pumphouse.engine.function;

import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.SqlFunction;

/** Functions that build text from pieces of text. Places and lengths count Unicode code points. */
public final class TextEdits {
    private static final Text BLANK = Text.of(" ");

    private TextEdits() {}

    @SqlFunction(
            names = "OVERLAY",
            description =
                    "Puts the replacement over as many characters as it has. Write `OVERLAY(text PLACING replacement FROM start)`.",
            example = "OVERLAY('12345' PLACING 'foo' FROM 1) => foo45")
    public static void overlay(Text result, Text text, Text replacement, long start) {
        overlay(result, text, replacement, start, replacement.characters());
    }

    @SqlFunction(
            names = "OVERLAY",
            description = "Puts the replacement in the place of so many characters. A start past the end appends.",
            example = "OVERLAY('12345' PLACING 'foo' FROM 2 FOR 1) => 1foo345")
    public static void overlay(Text result, Text text, Text replacement, long start, long length) {
        if (start < 1 || length < 0) {
            throw new BadValueException("OVERLAY needs a start of 1 or more, and a length of 0 or more");
        }
        int cut = text.skip(text.start, start - 1);
        result.clear();
        result.append(text.bytes, text.start, cut);
        result.append(replacement);
        result.append(text.bytes, text.skip(cut, length), text.end);
    }

    @SqlFunction(
            names = "REPLACE",
            description = "Replaces each occurrence of a part.",
            example = "REPLACE('a-b-c', '-', '::') => a::b::c")
    public static void replace(Text result, Text text, Text part, Text replacement) {
        result.clear();
        int at = text.start;
        for (int found = text.separator(part, at); found >= 0; found = text.separator(part, at)) {
            result.append(text.bytes, at, found);
            result.append(replacement);
            text.checkGrowth(result.length());
            at = found + part.length();
        }
        result.append(text.bytes, at, text.end);
    }

    @SqlFunction(names = "REPEAT", description = "The text so many times over.", example = "REPEAT('ab', 3) => ababab")
    public static void repeat(Text result, Text text, long times) {
        long length = Math.min(Math.max(times, 0), Integer.MAX_VALUE) * text.length();
        text.checkGrowth(length);
        result.clear();
        while (result.length() < length) {
            result.append(text);
        }
    }

    @SqlFunction(
            names = "REVERSE",
            description = "The characters from last to first.",
            example = "REVERSE('añb') => bña")
    public static void reverse(Text result, Text text) {
        byte[] reversed = result.allocate(text.length());
        int written = 0;
        for (int at = text.end - 1, characterEnd = text.end; at >= text.start; at--) {
            if (!Text.continues(text.bytes[at])) {
                for (int part = at; part < characterEnd; part++) {
                    reversed[written++] = text.bytes[part];
                }
                characterEnd = at;
            }
        }
    }

    @SqlFunction(
            names = "LPAD",
            description = "Puts blanks in front up to a length, or cuts the text to it.",
            example = "'>' || LPAD('7', 2) => > 7")
    public static void padLeft(Text result, Text text, long length) {
        padLeft(result, text, length, BLANK);
    }

    @SqlFunction(
            names = "LPAD",
            description = "Repeats the padding in front up to a length.",
            example = "LPAD('7', 4, '0') => 0007")
    public static void padLeft(Text result, Text text, long length, Text padding) {
        result.clear();
        pad(result, text, length, padding);
        result.append(text.bytes, text.start, text.skip(text.start, length));
    }

    @SqlFunction(
            names = "RPAD",
            description = "Puts blanks behind up to a length, or cuts the text to it.",
            example = "RPAD('seven', 3) => sev")
    public static void padRight(Text result, Text text, long length) {
        padRight(result, text, length, BLANK);
    }

    @SqlFunction(
            names = "RPAD",
            description = "Repeats the padding behind up to a length.",
            example = "RPAD('a', 4, 'xy') => axyx")
    public static void padRight(Text result, Text text, long length, Text padding) {
        result.clear();
        result.append(text.bytes, text.start, text.skip(text.start, Math.max(length, 0)));
        pad(result, text, length, padding);
    }

    private static void pad(Text result, Text text, long length, Text padding) {
        if (length < 0 || padding.length() == 0) {
            throw new BadValueException("padding needs a length of 0 or more, and something to pad with");
        }
        text.checkGrowth(length);
        int each = padding.characters();
        for (long missing = length - text.characters(); missing > 0; missing -= each) {
            result.append(padding.bytes, padding.start, padding.skip(padding.start, missing));
        }
    }

    @SqlFunction(
            names = "SPLIT",
            description = "The pieces between the delimiters.",
            example = "SPLIT('a,,c', ',')[3] => c")
    public static void split(Texts pieces, Text text, Text delimiter) {
        int at = text.start;
        for (int found = text.separator(delimiter, at); found >= 0; found = text.separator(delimiter, at)) {
            pieces.add(text.bytes, at, found);
            at = found + delimiter.length();
        }
        pieces.add(text.bytes, at, text.end);
    }

    @SqlFunction(
            names = "SPLIT_PART",
            description =
                    "One of those pieces, counted from 1, or from the end if negative. Empty if there is no such piece.",
            example = "SPLIT_PART('eu/fr/paris', '/', -1) => paris")
    public static void splitPart(Text result, Text text, Text delimiter, long number) {
        if (number == 0) {
            throw new BadValueException("SPLIT_PART counts its pieces from 1");
        }
        long wanted = number > 0 ? number : pieces(text, delimiter) + 1 + number;
        int at = text.start;
        int found = text.separator(delimiter, at);
        for (; wanted > 1 && found >= 0; wanted--) {
            at = found + delimiter.length();
            found = text.separator(delimiter, at);
        }
        result.view(text.bytes, wanted == 1 ? at : text.end, wanted == 1 && found >= 0 ? found : text.end);
    }

    private static long pieces(Text text, Text delimiter) {
        long count = 1;
        for (int at = text.separator(delimiter, text.start);
                at >= 0;
                at = text.separator(delimiter, at + delimiter.length())) {
            count++;
        }
        return count;
    }

    @SqlFunction(
            names = "ARRAY_JOIN",
            description = "The elements that are not NULL, with the delimiter between them.",
            example = "ARRAY_JOIN(ARRAY['a', NULL, 'c'], '+') => a+c")
    public static void join(Text result, Texts elements, Text delimiter) {
        result.clear();
        int present = 0;
        for (int i = 0; i < elements.size(); i++) {
            if (!elements.isNull(i)) {
                result.append(elements.get(i));
                present++;
            }
        }
        result.checkGrowth(result.length() + (present - 1L) * Math.max(delimiter.length() - 2, 0));
        result.clear();
        for (int i = 0; i < elements.size(); i++) {
            if (!elements.isNull(i)) {
                result.append(elements.get(i));
                result.append(delimiter.bytes, delimiter.start, --present > 0 ? delimiter.end : delimiter.start);
            }
        }
    }
}
