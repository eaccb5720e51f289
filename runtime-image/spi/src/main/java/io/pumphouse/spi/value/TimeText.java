package io.pumphouse.spi.value;

import static io.pumphouse.spi.value.NumberText.NOT_PLAIN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;

/** Dates and times from and to text, as vectors hold them. Each parser throws {@link BadValueException}. */
public final class TimeText {
    static final long MICROS_PER_MINUTE = 60_000_000;
    static final int MINUTE_LENGTH = "yyyy-MM-dd HH:mm".length();
    static final int SECONDS_LENGTH = ":ss".length();

    private static final int MINUTES_PER_DAY = 1440;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();
    private static final int CLOCK_LENGTH = "HH:mm".length();
    private static final byte[] UTC = "UTC".getBytes(UTF_8);
    private static final int DAYS_FROM_MARCH_0000_TO_1970 = 719_468;

    private TimeText() {}

    /** A time of day may follow only if it is midnight, as spreadsheets write it. */
    public static long parseDate(byte[] text, int from, int to) {
        long day = to - from == DATE_LENGTH ? plainDate(text, from) : NOT_PLAIN;
        return day != NOT_PLAIN ? day : SpelledTime.date(text, from, to);
    }

    public static long parseTime(byte[] text, int from, int to, SqlType type) {
        int seconds = from + CLOCK_LENGTH;
        boolean shaped = to - seconds >= SECONDS_LENGTH && secondsEnd(text, seconds, to) == to;
        long clock = shaped ? plainClock(text, from) : NOT_PLAIN;
        long rest = shaped ? plainSeconds(text, seconds, to) : NOT_PLAIN;
        long nanos = clock == NOT_PLAIN || rest == NOT_PLAIN
                ? SpelledTime.nanoOfDay(text, from, to)
                : clock * NANOS_PER_SECOND + rest;
        long micros = roundNanos(nanos, Math.min(type.precision(), 6)) / 1000;
        if (micros >= SECONDS_PER_DAY * MICROS_PER_SECOND) {
            throw Excerpt.bad(text, from, to, "rounds to 24:00, which is out of range for " + type);
        }
        return micros;
    }

    /** Text with no offset is in UTC, and a date alone means its midnight. */
    public static long parseTimestamp(byte[] text, int from, int to, SqlType type) {
        long plain = to - from < MINUTE_LENGTH + SECONDS_LENGTH
                ? NOT_PLAIN
                : plainTimestamp(plainMinute(text, from), text, from + MINUTE_LENGTH, to, type);
        return plain != NOT_PLAIN ? plain : timestamp(SpelledTime.instant(text, from, to), type);
    }

    /** Seconds since 1970 of yyyy-MM-dd HH:mm. */
    static long plainMinute(byte[] text, int at) {
        byte between = text[at + DATE_LENGTH];
        long day = plainDate(text, at);
        long clock = plainClock(text, at + DATE_LENGTH + 1);
        return day == NOT_PLAIN || clock == NOT_PLAIN || (between != 'T' && between != ' ')
                ? NOT_PLAIN
                : day * SECONDS_PER_DAY + clock;
    }

    /** Adds what follows a {@link #plainMinute}: seconds, a fraction and an offset. */
    static long plainTimestamp(long minute, byte[] text, int from, int to, SqlType type) {
        int end = secondsEnd(text, from, to);
        long nanos = plainSeconds(text, from, end);
        long offset = plainOffset(text, end, to);
        if (minute == NOT_PLAIN || nanos == NOT_PLAIN || offset == NOT_PLAIN) {
            return NOT_PLAIN;
        }
        boolean fits = end - from - SECONDS_LENGTH - 1 <= type.precision();
        return timestamp(minute - offset, fits ? nanos : roundNanos(nanos, type.precision()), type);
    }

    /** The instant as a vector of this type holds it, rounded half up to the precision. */
    public static long timestamp(Instant instant, SqlType type) {
        return timestamp(instant.getEpochSecond(), roundNanos(instant.getNano(), type.precision()), type);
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
        DigitRuns.write(date.getYear(), 4, out);
        writeTwoDigits('-', date.getMonthValue(), out);
        writeTwoDigits('-', date.getDayOfMonth(), out);
    }

    public static void writeTime(long micros, ByteOutput out) {
        writeClock((int) (micros / MICROS_PER_MINUTE), out);
        writeSeconds(micros % MICROS_PER_MINUTE * 1000, TimestampStyle.SQL, out);
    }

    public static void writeTimestamp(long timestamp, SqlType type, TimestampStyle style, ByteOutput out) {
        long perMinute = type.isNanoTimestamp() ? 1000 * MICROS_PER_MINUTE : MICROS_PER_MINUTE;
        writeMinute(Math.floorDiv(timestamp, perMinute), style, out);
        writeSeconds(Math.floorMod(timestamp, perMinute) * (type.isNanoTimestamp() ? 1 : 1000), style, out);
    }

    /** A timestamp up to its minute, which counts from 1970. */
    static void writeMinute(long minute, TimestampStyle style, ByteOutput out) {
        writeDate(Math.floorDiv(minute, MINUTES_PER_DAY), out);
        out.write(style == TimestampStyle.ISO ? 'T' : ' ');
        writeClock(Math.floorMod(minute, MINUTES_PER_DAY), out);
    }

    /** What follows the minute. */
    static void writeSeconds(long nanosOfMinute, TimestampStyle style, ByteOutput out) {
        int nanos = (int) (nanosOfMinute % NANOS_PER_SECOND);
        writeTwoDigits(':', (int) (nanosOfMinute / NANOS_PER_SECOND), out);
        if (nanos != 0 || style == TimestampStyle.SPRINGQL) {
            int places = style == TimestampStyle.SPRINGQL || nanos % 1000 != 0 ? 9 : nanos % 1_000_000 != 0 ? 6 : 3;
            out.write('.');
            DigitRuns.write(places == 3 ? nanos / 1_000_000 : places == 6 ? nanos / 1000 : nanos, places, out);
        }
        if (style == TimestampStyle.ISO) {
            out.write('Z');
        }
    }

    /** @param nanos rounded already; they may be more than a second's */
    private static long timestamp(long second, long nanos, SqlType type) {
        long perSecond = type.isNanoTimestamp() ? NANOS_PER_SECOND : MICROS_PER_SECOND;
        // Borrowing a minute keeps the product in range down to the earliest value that a long holds.
        long borrowed = second < 0 ? 60 : 0;
        try {
            return Math.addExact(
                    Math.multiplyExact(second + borrowed, perSecond),
                    (type.isNanoTimestamp() ? nanos : nanos / 1000) - borrowed * perSecond);
        } catch (ArithmeticException e) {
            throw new BadValueException("the time is out of range for " + type
                    + (type.isNanoTimestamp() ? ", which holds the years 1678 to 2261; declare TIMESTAMP" : ""));
        }
    }

    private static long roundNanos(long nanos, int precision) {
        long step = NumberText.POWERS_OF_TEN[9 - precision];
        return (nanos + step / 2) / step * step;
    }

    /** Days since 1970 of yyyy-MM-dd or yyyy/MM/dd. Counting years from March puts the leap day last. */
    private static long plainDate(byte[] text, int at) {
        int century = twoDigits(text, at);
        int inCentury = twoDigits(text, at + 2);
        int year = century * 100 + inCentury;
        int month = twoDigits(text, at + 5);
        int day = twoDigits(text, at + 8);
        if ((text[at + 4] != '-' && text[at + 4] != '/')
                || text[at + 7] != text[at + 4]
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

    private static int secondsEnd(byte[] text, int from, int to) {
        int end = from + SECONDS_LENGTH;
        int digitsEnd = end < to && (text[end] == '.' || text[end] == ',') ? DigitRuns.end(text, end + 1, to) : end;
        return digitsEnd == end + 1 && text[end] == ',' ? end : digitsEnd;
    }

    /** Seconds since midnight of HH:mm. */
    private static long plainClock(byte[] text, int at) {
        int hour = twoDigits(text, at);
        int minute = twoDigits(text, at + 3);
        return text[at + 2] != ':' || (hour | minute) < 0 || hour > 23 || minute > 59
                ? NOT_PLAIN
                : hour * 3600L + minute * 60L;
    }

    /** Nanoseconds of :ss and a fraction that {@link #secondsEnd} found. */
    private static long plainSeconds(byte[] text, int from, int to) {
        int second = twoDigits(text, from + 1);
        int places = Math.max(0, to - from - SECONDS_LENGTH - 1);
        return text[from] != ':' || second < 0 || second > 59 || places > 9
                ? NOT_PLAIN
                : second * NANOS_PER_SECOND
                        + DigitRuns.value(text, to - places, to) * NumberText.POWERS_OF_TEN[9 - places];
    }

    /** Seconds east of UTC of nothing or, perhaps after a blank, of Z, UTC, +HH, +HHmm or +HH:mm. */
    private static long plainOffset(byte[] text, int from, int to) {
        return from == to || (to - from == 1 && text[from] == 'Z')
                ? 0
                : namedOffset(text, text[from] == ' ' ? from + 1 : from, to);
    }

    private static long namedOffset(byte[] text, int from, int to) {
        int length = to - from;
        if (Arrays.equals(text, from, to, UTC, 0, UTC.length)) {
            return 0;
        }
        if ((length != 3 && length != 5 && (length != 6 || text[from + 3] != ':'))
                || (text[from] != '+' && text[from] != '-')) {
            return NOT_PLAIN;
        }
        int hours = twoDigits(text, from + 1);
        int minutes = length == 3 ? 0 : twoDigits(text, to - 2);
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

    private static void writeClock(int minuteOfDay, ByteOutput out) {
        DigitRuns.write(minuteOfDay / 60, 2, out);
        writeTwoDigits(':', minuteOfDay % 60, out);
    }

    private static void writeTwoDigits(char before, int value, ByteOutput out) {
        byte[] bytes = out.room(3);
        int at = out.size();
        bytes[at] = (byte) before;
        bytes[at + 1] = (byte) ('0' + value / 10);
        bytes[at + 2] = (byte) ('0' + value % 10);
        out.resize(at + 3);
    }
}
