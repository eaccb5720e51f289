package io.pumphouse.spi.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Numbers from and to text. Each parser throws {@link BadValueException}. */
public final class NumberText {
    /** What a reader of the usual spelling alone gives for any other. */
    public static final long NOT_PLAIN = Long.MIN_VALUE;

    static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private static final int MAX_BYTES = 1000;

    /** A lone comma, as in 1,234, could be a decimal one, so it does not count as grouping. */
    private static final Pattern GROUPED = Pattern.compile(
            "[+-]?[1-9]\\d{0,2}((?:[\\h'\u2019]\\d{3})++(\\.\\d*)?|(?:,\\d{3}){2,}+|(?:,\\d{2,3})*,\\d{3}\\.\\d*)");

    private static final Pattern GROUP_MARKS = Pattern.compile("[\\h'\u2019,]");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[+-]?inf(inity)?");

    private NumberText() {}

    /** Takes any spelling of a whole number, such as 7.0 or 1e3, that is in the type's range. */
    public static long parseInteger(byte[] text, int from, int to, SqlType type) {
        long value = plain(text, from, to, 0);
        return value != NOT_PLAIN && inRange(value, type) ? value : spelledInteger(text, from, to, type, false);
    }

    /** As {@link #parseInteger}, but rounds a fraction half away from zero, as CAST does. */
    public static long roundInteger(byte[] text, int from, int to, SqlType type) {
        long value = plain(text, from, to, 0);
        return value != NOT_PLAIN && inRange(value, type) ? value : spelledInteger(text, from, to, type, true);
    }

    /** The digits of a DECIMAL that is not wide, rounded half up to its scale. */
    public static long parseDecimal(byte[] text, int from, int to, SqlType type) {
        long value = plainRounded(text, from, to, type.scale());
        return value != NOT_PLAIN && Math.abs(value) <= largest(type)
                ? value
                : parseWideDecimal(text, from, to, type).unscaledValue().longValue();
    }

    /** A DECIMAL of any precision, rounded half up to its scale. */
    public static BigDecimal parseWideDecimal(byte[] text, int from, int to, SqlType type) {
        BigDecimal value = round(parseExact(text, from, to), type.scale());
        if (value == null || value.precision() > type.precision()) {
            throw outOfRange(text, from, to, type);
        }
        return value;
    }

    static void parseWideDecimal(WideDecimalVector vector, int row, byte[] text, int from, int to) {
        long value = plainRounded(text, from, to, vector.type.scale());
        if (value != NOT_PLAIN) {
            vector.set(row, value);
        } else {
            vector.set(row, parseWideDecimal(text, from, to, vector.type).unscaledValue());
        }
    }

    /** Takes NaN and Infinity too, but not a finite number that is too large. */
    public static double parseDouble(byte[] text, int from, int to) {
        int scale = fractionDigits(text, from, to);
        long digits = plain(text, from, to, scale);
        if (digits != NOT_PLAIN && Math.abs(digits) < 1L << 53 && (digits != 0 || text[from] != '-')) {
            // Both are exact as doubles, so the one division rounds correctly.
            return digits / (double) POWERS_OF_TEN[scale];
        }
        return spelledFloating(text, from, to, SqlType.DOUBLE);
    }

    public static double parseReal(byte[] text, int from, int to) {
        int scale = fractionDigits(text, from, to);
        long digits = plain(text, from, to, scale);
        if (digits != NOT_PLAIN && Math.abs(digits) < 1L << 24 && scale <= 10 && (digits != 0 || text[from] != '-')) {
            return (float) digits / (float) POWERS_OF_TEN[scale];
        }
        return spelledFloating(text, from, to, SqlType.REAL);
    }

    /** The number as written. Its exponent may be huge, so check its size before changing its scale. */
    public static BigDecimal parseExact(byte[] text, int from, int to) {
        try {
            return new BigDecimal(normalized(text, from, to, false));
        } catch (NumberFormatException e) {
            throw Excerpt.bad(text, from, to, "has an exponent that is out of range");
        }
    }

    public static void writeInteger(long value, ByteOutput out) {
        writeDecimal(value, 0, out);
    }

    /** Plain, with exactly {@code scale} digits after the point. */
    public static void writeDecimal(long digits, int scale, ByteOutput out) {
        if (scale >= POWERS_OF_TEN.length || digits == Long.MIN_VALUE) {
            writeDecimal(BigDecimal.valueOf(digits, scale), out);
            return;
        }
        if (digits < 0) {
            out.write('-');
        }
        long whole = scale == 0 ? Math.abs(digits) : Math.abs(digits) / POWERS_OF_TEN[scale];
        DigitRuns.write(whole, 1, out);
        if (scale > 0) {
            out.write('.');
            DigitRuns.write(Math.abs(digits) - whole * POWERS_OF_TEN[scale], scale, out);
        }
    }

    public static void writeDecimal(BigDecimal value, ByteOutput out) {
        out.write(value.toPlainString().getBytes(UTF_8));
    }

    /** The shortest text that reads back as the same DOUBLE. */
    public static void writeDouble(double value, ByteOutput out) {
        out.write(NumberOutput.toString(value, true).getBytes(UTF_8));
    }

    public static void writeReal(double value, ByteOutput out) {
        out.write(NumberOutput.toString((float) value, true).getBytes(UTF_8));
    }

    /** The usual spelling, -123.45, as the digits at this scale, if a long holds them exactly; or else NOT_PLAIN. */
    public static long plain(byte[] text, int from, int to, int scale) {
        boolean negative = from < to && text[from] == '-';
        int start = negative ? from + 1 : from;
        int point = DigitRuns.end(text, start, to);
        int places = Math.max(0, to - point - 1);
        if (point - start + places == 0
                || point - start + scale > SqlType.MAX_LONG_DIGITS + 1
                || scale > SqlType.MAX_LONG_DIGITS
                || (point < to && (text[point] != '.' || DigitRuns.end(text, point + 1, to) < to))) {
            return NOT_PLAIN;
        }
        while (places > scale && text[point + places] == '0') {
            places--;
        }
        if (places > scale) {
            return NOT_PLAIN;
        }
        // Nineteen digits that are too large wrap only once, and so turn negative.
        long value = DigitRuns.value(text, start, point) * POWERS_OF_TEN[scale]
                + DigitRuns.value(text, point + 1, point + 1 + places) * POWERS_OF_TEN[scale - places];
        return value < 0 ? NOT_PLAIN : negative ? -value : value;
    }

    /** As {@link #plain}, but further places round half away from zero. */
    private static long plainRounded(byte[] text, int from, int to, int scale) {
        int excess = to - fractionDigits(text, from, to) + scale;
        if (excess >= to) {
            return plain(text, from, to, scale);
        }
        long kept = DigitRuns.end(text, excess, to) == to ? plain(text, from, excess, scale) : NOT_PLAIN;
        if (kept == NOT_PLAIN || Math.abs(kept) == Long.MAX_VALUE) {
            return NOT_PLAIN;
        }
        return text[excess] < '5' ? kept : kept + (text[from] == '-' ? -1 : 1);
    }

    /** The largest digits that an integer type holds, or a DECIMAL that is not wide. */
    public static long largest(SqlType type) {
        return switch (type.kind()) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INTEGER -> Integer.MAX_VALUE;
            case DECIMAL -> POWERS_OF_TEN[type.precision()] - 1;
            default -> Long.MAX_VALUE;
        };
    }

    private static int fractionDigits(byte[] text, int from, int to) {
        for (int at = to - 1; at >= from; at--) {
            if (text[at] == '.') {
                return to - 1 - at;
            }
        }
        return 0;
    }

    private static boolean inRange(long value, SqlType type) {
        return value <= largest(type) && value >= -largest(type) - 1;
    }

    private static long spelledInteger(byte[] text, int from, int to, SqlType type, boolean mayRound) {
        BigDecimal exact = parseExact(text, from, to);
        BigDecimal whole = round(exact, 0);
        if (whole == null || whole.unscaledValue().bitLength() >= Long.SIZE || !inRange(whole.longValue(), type)) {
            throw outOfRange(text, from, to, type);
        }
        if (!mayRound && whole.compareTo(exact) != 0) {
            throw Excerpt.bad(text, from, to, "is not a whole number; declare DECIMAL or DOUBLE in place of " + type);
        }
        return whole.longValue();
    }

    /** Null if no DECIMAL could hold it. The size comes first: 1e999999999 would take minutes to scale. */
    private static @Nullable BigDecimal round(BigDecimal value, int scale) {
        long wholeDigits = (long) value.precision() - value.scale();
        if (value.signum() == 0 || wholeDigits < -scale) {
            return BigDecimal.valueOf(0, scale);
        }
        return wholeDigits > SqlType.MAX_DECIMAL_DIGITS ? null : value.setScale(scale, RoundingMode.HALF_UP);
    }

    private static double spelledFloating(byte[] text, int from, int to, SqlType type) {
        String number = normalized(text, from, to, true);
        if (Character.isLetter(number.charAt(number.length() - 1))) {
            return number.equalsIgnoreCase("nan")
                    ? Double.NaN
                    : number.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        double value = type.kind() == TypeKind.REAL
                ? NumberInput.parseFloat(number, true)
                : NumberInput.parseDouble(number, true);
        if (Double.isInfinite(value)) {
            throw outOfRange(text, from, to, type);
        }
        return value;
    }

    private static String normalized(byte[] text, int from, int to, boolean floating) {
        if (to - from > MAX_BYTES) {
            throw Excerpt.bad(text, from, to, "is too long for a number, which has at most " + MAX_BYTES);
        }
        if (isScientific(text, from, to)) {
            return new String(text, from, to - from, ISO_8859_1);
        }
        String number = StringText.trimmed(text, from, to).replace('\u2212', '-');
        byte[] bare = number.getBytes(UTF_8);
        if (isScientific(bare, 0, bare.length)
                || (floating && NOT_FINITE.matcher(number).matches())) {
            return number;
        }
        if (GROUPED.matcher(number).matches()) {
            return GROUP_MARKS.matcher(number).replaceAll("");
        }
        throw Excerpt.bad(text, from, to, "is not a number such as 1234.5");
    }

    /** Whether it is digits, with or without a sign, a point and an exponent. */
    private static boolean isScientific(byte[] text, int from, int to) {
        int start = afterSign(text, from, to);
        int point = DigitRuns.end(text, start, to);
        int end = point < to && text[point] == '.' ? DigitRuns.end(text, point + 1, to) : point;
        if (point == start && end <= point + 1) {
            return false;
        }
        int exponent = end < to && (text[end] == 'e' || text[end] == 'E') ? afterSign(text, end + 1, to) : to;
        return end == to || (exponent < to && DigitRuns.end(text, exponent, to) == to);
    }

    private static int afterSign(byte[] text, int from, int to) {
        return from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
    }

    private static BadValueException outOfRange(byte[] text, int from, int to, SqlType type) {
        return Excerpt.bad(text, from, to, "is out of range for " + type + "; declare a wider type");
    }
}
