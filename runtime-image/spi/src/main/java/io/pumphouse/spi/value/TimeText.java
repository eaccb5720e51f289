package io.pumphouse.spi.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Dates and times from and to text, as vectors hold them. Each parser throws {@link BadValueException}. */
public final class TimeText {
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();
    private static final int CLOCK_LENGTH = "HH:mm:ss".length();
    private static final int DAYS_FROM_MARCH_0000_TO_1970 = 719_468;

    private TimeText() {}

    /** A time of day may follow only if it is midnight, as spreadsheets write it. */
    public static long parseDate(byte[] text, int from, int to) {
        long day = to - from == DATE_LENGTH ? plainDate(text, from) : NOT_PLAIN;
        return day != NOT_PLAIN ? day : SpelledTime.date(text, from, to);
    }

    public static long parseTime(byte[] text, int from, int to, SqlType type) {
        int end = to - from >= CLOCK_LENGTH ? clockEnd(text, from, to) : -1;
        long nanos = end == to ? plainClock(text, from, to) : NOT_PLAIN;
        if (nanos == NOT_PLAIN) {
            nanos = SpelledTime.nanoOfDay(text, from, to);
        }
        long micros = roundNanos(nanos, Math.min(type.precision(), 6)) / 1000;
        if (micros >= SECONDS_PER_DAY * MICROS_PER_SECOND) {
            throw Excerpt.bad(text, from, to, "rounds to 24:00, which is out of range for " + type);
        }
        return micros;
    }

    /** Text with no offset is in UTC, and a date alone means its midnight. */
    public static long parseTimestamp(byte[] text, int from, int to, SqlType type) {
        int clock = from + DATE_LENGTH + 1;
        if (to - clock >= CLOCK_LENGTH && (text[clock - 1] == 'T' || text[clock - 1] == ' ')) {
            int end = clockEnd(text, clock, to);
            long day = plainDate(text, from);
            long nanos = plainClock(text, clock, end);
            long offset = plainOffset(text, end, to);
            if (day != NOT_PLAIN && nanos != NOT_PLAIN && offset != NOT_PLAIN) {
                return timestamp(day * SECONDS_PER_DAY - offset, nanos, type);
            }
        }
        return timestamp(SpelledTime.instant(text, from, to), type);
    }

    /** The instant as a vector of this type holds it, rounded half up to the precision. */
    public static long timestamp(Instant instant, SqlType type) {
        return timestamp(instant.getEpochSecond(), instant.getNano(), type);
    }

    public static Instant instant(long timestamp, SqlType type) {
        long perSecond = type.isNanoTimestamp() ? NANOS_PER_SECOND : MICROS_PER_SECOND;
        return Instant.ofEpochSecond(
                Math.floorDiv(timestamp, perSecond),
                Math.floorMod(timestamp, perSecond) * (NANOS_PER_SECOND / perSecond));
    }

    public static void writeDate(long day, ByteOutput out) {
        LocalDate date = LocalDate.ofEpochDay(day);
        if (date.getYear() < 0 || date.getYear() > 9999) {
            out.write(date.toString().getBytes(UTF_8));
            return;
        }
        byte[] bytes = out.room(DATE_LENGTH);
        int at = out.size();
        putTwoDigits(bytes, at, date.getYear() / 100);
        putThreePairs(bytes, at + 2, date.getYear() % 100, date.getMonthValue(), date.getDayOfMonth(), '-');
        out.resize(at + DATE_LENGTH);
    }

    public static void writeTime(long micros, ByteOutput out) {
        writeClock((int) (micros / MICROS_PER_SECOND), micros % MICROS_PER_SECOND * 1000, false, out);
    }

    public static void writeTimestamp(long timestamp, SqlType type, TimestampStyle style, ByteOutput out) {
        boolean inNanos = type.isNanoTimestamp();
        long second =
                inNanos ? Math.floorDiv(timestamp, NANOS_PER_SECOND) : Math.floorDiv(timestamp, MICROS_PER_SECOND);
        long nanos = inNanos ? timestamp - second * NANOS_PER_SECOND : (timestamp - second * MICROS_PER_SECOND) * 1000;
        long day = Math.floorDiv(second, SECONDS_PER_DAY);
        writeDate(day, out);
        out.write(style == TimestampStyle.ISO ? 'T' : ' ');
        writeClock((int) (second - day * SECONDS_PER_DAY), nanos, style == TimestampStyle.SPRINGQL, out);
        if (style == TimestampStyle.ISO) {
            out.write('Z');
        }
    }

    private static long timestamp(long second, long nanos, SqlType type) {
        long rounded = roundNanos(nanos, type.precision());
        long perSecond = type.isNanoTimestamp() ? NANOS_PER_SECOND : MICROS_PER_SECOND;
        // Borrowing a second keeps the product in range down to the earliest value that a long holds.
        long borrowed = second < 0 ? 1 : 0;
        try {
            return Math.addExact(
                    Math.multiplyExact(second + borrowed, perSecond),
                    (type.isNanoTimestamp() ? rounded : rounded / 1000) - borrowed * perSecond);
        } catch (ArithmeticException e) {
            throw new BadValueException("the time is out of range for " + type
                    + (type.isNanoTimestamp() ? ", which holds the years 1678 to 2261; declare TIMESTAMP" : ""));
        }
    }

    private static long roundNanos(long nanos, int precision) {
        if (precision == 6) {
            return (nanos + 500) / 1000 * 1000;
        }
        long step = NumberText.POWERS_OF_TEN[9 - precision];
        return (nanos + step / 2) / step * step;
    }

    /** Days since 1970 of yyyy-MM-dd. Counting years from March puts the leap day last. */
    private static long plainDate(byte[] text, int at) {
        int century = twoDigits(text, at);
        int inCentury = twoDigits(text, at + 2);
        int year = century * 100 + inCentury;
        int month = twoDigits(text, at + 5);
        int day = twoDigits(text, at + 8);
        if (text[at + 4] != '-'
                || text[at + 7] != '-'
                || century < 1
                || inCentury < 0
                || month < 1
                || month > 12
                || day < 1
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return NOT_PLAIN;
        }
        int years = month > 2 ? year : year - 1;
        int months = month > 2 ? month - 3 : month + 9;
        return years * 365L
                + years / 4
                - years / 100
                + years / 400
                + (153 * months + 2) / 5
                + day
                - 1
                - DAYS_FROM_MARCH_0000_TO_1970;
    }

    private static int clockEnd(byte[] text, int from, int to) {
        int end = from + CLOCK_LENGTH;
        if (end < to && text[end] == '.') {
            do {
                end++;
            } while (end < to && text[end] >= '0' && text[end] <= '9');
        }
        return end;
    }

    /** Nanoseconds since midnight of HH:mm:ss and a fraction that {@link #clockEnd} found. */
    private static long plainClock(byte[] text, int from, int to) {
        int hour = twoDigits(text, from);
        int minute = twoDigits(text, from + 3);
        int second = twoDigits(text, from + 6);
        int fractionDigits = Math.max(0, to - from - CLOCK_LENGTH - 1);
        if (text[from + 2] != ':'
                || text[from + 5] != ':'
                || (hour | minute | second) < 0
                || hour > 23
                || minute > 59
                || second > 59
                || fractionDigits > 9) {
            return NOT_PLAIN;
        }
        int fraction = 0;
        for (int at = to - fractionDigits; at < to; at++) {
            fraction = fraction * 10 + text[at] - '0';
        }
        return (hour * 3600L + minute * 60L + second) * NANOS_PER_SECOND
                + fraction * NumberText.POWERS_OF_TEN[9 - fractionDigits];
    }

    /** Seconds east of UTC of nothing, Z or +HH:mm. */
    private static long plainOffset(byte[] text, int from, int to) {
        if (from == to || (to - from == 1 && text[from] == 'Z')) {
            return 0;
        }
        if (to - from != "+HH:mm".length() || text[from + 3] != ':' || (text[from] != '+' && text[from] != '-')) {
            return NOT_PLAIN;
        }
        int hours = twoDigits(text, from + 1);
        int minutes = twoDigits(text, from + 4);
        if ((hours | minutes) < 0 || hours > 17 || minutes > 59) {
            return NOT_PLAIN;
        }
        return (hours * 3600L + minutes * 60L) * (text[from] == '-' ? -1 : 1);
    }

    /** Negative if they are not digits. */
    private static int twoDigits(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
    }

    private static void writeClock(int second, long nanos, boolean nineDigits, ByteOutput out) {
        putThreePairs(out.room(CLOCK_LENGTH), out.size(), second / 3600, second / 60 % 60, second % 60, ':');
        out.resize(out.size() + CLOCK_LENGTH);
        if (nanos == 0 && !nineDigits) {
            return;
        }
        out.write('.');
        if (nineDigits || nanos % 1000 != 0) {
            NumberText.writePadded(nanos, 9, out);
        } else if (nanos % 1_000_000 != 0) {
            NumberText.writePadded(nanos / 1000, 6, out);
        } else {
            NumberText.writePadded(nanos / 1_000_000, 3, out);
        }
    }

    private static void putThreePairs(byte[] bytes, int at, int first, int second, int third, char between) {
        putTwoDigits(bytes, at, first);
        bytes[at + 2] = (byte) between;
        putTwoDigits(bytes, at + 3, second);
        bytes[at + 5] = (byte) between;
        putTwoDigits(bytes, at + 6, third);
    }

    private static void putTwoDigits(byte[] bytes, int at, int value) {
        bytes[at] = (byte) ('0' + value / 10);
        bytes[at + 1] = (byte) ('0' + value % 10);
    }
}
