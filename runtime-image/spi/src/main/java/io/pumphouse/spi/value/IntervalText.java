package io.pumphouse.spi.value;

import io.pumphouse.spi.batch.ByteOutput;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Intervals as SQL spells them: {@code 2 03:04:05.5} for days to seconds, and {@code 1-06} for years to months. */
public final class IntervalText {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final Pattern DAY_TIME =
            Pattern.compile("([+-]?)(?:(\\d{1,8}) )?(\\d{1,6}):([0-5]\\d)(?::([0-5]\\d(?:\\.\\d{1,9})?))?");
    private static final Pattern YEAR_MONTH = Pattern.compile("([+-]?)(\\d{1,9})-(0?\\d|1[01])");

    private IntervalText() {}

    public static long parseMicros(byte[] text, int from, int to) {
        Matcher parts = match(DAY_TIME, text, from, to, "2 03:04:05");
        long days = parts.group(2) == null ? 0 : Long.parseLong(parts.group(2));
        long minutes = Long.parseLong(parts.group(3)) * 60 + Long.parseLong(parts.group(4));
        BigDecimal seconds = new BigDecimal(Objects.requireNonNullElse(parts.group(5), "0"));
        long micros = seconds.setScale(6, RoundingMode.HALF_UP).unscaledValue().longValue();
        return sign(parts) * (days * MICROS_PER_DAY + minutes * 60_000_000 + micros);
    }

    public static long parseMonths(byte[] text, int from, int to) {
        Matcher parts = match(YEAR_MONTH, text, from, to, "1-06");
        return sign(parts) * (Long.parseLong(parts.group(2)) * 12 + Long.parseLong(parts.group(3)));
    }

    public static void writeMicros(long micros, ByteOutput out) {
        writeLeading(micros, MICROS_PER_DAY, ' ', out);
        TimeText.writeTime(Math.abs(micros % MICROS_PER_DAY), out);
    }

    public static void writeMonths(long months, ByteOutput out) {
        writeLeading(months, 12, '-', out);
        DigitRuns.write(Math.abs(months % 12), 2, out);
    }

    private static void writeLeading(long value, long unit, char after, ByteOutput out) {
        if (value < 0) {
            out.write('-');
        }
        NumberText.writeInteger(Math.abs(value / unit), out);
        out.write(after);
    }

    private static Matcher match(Pattern form, byte[] text, int from, int to, String example) {
        Matcher parts = form.matcher(StringText.trimmed(text, from, to));
        if (!parts.matches()) {
            throw Excerpt.bad(text, from, to, "is not an interval such as " + example);
        }
        return parts;
    }

    private static int sign(Matcher parts) {
        return parts.group(1).equals("-") ? -1 : 1;
    }
}
