package io.pumphouse.engine.function;

import static io.pumphouse.model.plan.TimeGrain.MICROS_PER_DAY;
import static io.pumphouse.model.type.TypeKind.INTERVAL;
import static io.pumphouse.model.type.TypeKind.INTERVAL_MONTHS;
import static io.pumphouse.model.type.TypeKind.TIME;
import static io.pumphouse.model.type.TypeKind.TIMESTAMP;

import io.pumphouse.model.function.TimeField;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.IntervalUnits;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.SqlFunction;
import io.pumphouse.spi.value.TimeText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;

/** Functions of times, which are microseconds since 1970. */
public final class TimeFunctions {
    private static final long FIRST_MILLI =
            Instant.parse("0001-01-01T00:00:00Z").toEpochMilli();
    private static final long LAST_MILLI =
            Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();
    private static final long SECOND = 1_000_000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;

    private TimeFunctions() {}

    @SqlFunction(
            names = "UNIX_TIMESTAMP",
            description = "The milliseconds since 1970.",
            example = "UNIX_TIMESTAMP(TIMESTAMP '1970-01-01 00:01:00') => 60000")
    public static long toEpochMillis(@As(TIMESTAMP) long time) {
        return Math.floorDiv(time, 1000);
    }

    @SqlFunction(
            names = "TO_TIMESTAMP",
            description = "The time that is so many milliseconds after 1970 began.",
            example = "TO_TIMESTAMP(86400500) => 1970-01-02 00:00:00.500")
    @As(TIMESTAMP)
    public static long fromEpochMillis(long millis) {
        if (millis < FIRST_MILLI || millis > LAST_MILLI) {
            throw new BadValueException(millis + " milliseconds is outside the years 1 to 9999");
        }
        return millis * 1000;
    }

    static long inRange(long time) {
        return fromEpochMillis(toEpochMillis(time)) + Math.floorMod(time, 1000);
    }

    @SqlFunction(
            names = "TSDIFF",
            description = "The first time less the second, in whole milliseconds.",
            example = "TSDIFF(TO_TIMESTAMP(1500), TO_TIMESTAMP(500)) => 1000")
    public static long millisBetween(@As(TIMESTAMP) long later, @As(TIMESTAMP) long earlier) {
        return (later - earlier) / 1000;
    }

    @SqlFunction(
            names = "TIMESTAMPDIFF",
            description = "The whole units from one time to another. The unit takes no quotes.",
            example = "TIMESTAMPDIFF(MONTH, DATE '2026-01-15', DATE '2026-04-14') => 2")
    public static long unitsBetween(TimeGrain unit, @As(TIMESTAMP) long earlier, @As(TIMESTAMP) long later) {
        long smallest = unit.compareTo(TimeGrain.MONTH) < 0
                ? later - earlier
                : ChronoUnit.MONTHS.between(local(earlier), local(later));
        return smallest / IntervalUnits.size(unit);
    }

    @SqlFunction(
            names = "EXTRACT",
            description =
                    "Write `EXTRACT(field FROM time)`. The fields are YEAR, QUARTER, MONTH, DAY, HOUR, MINUTE, SECOND (a"
                            + " DECIMAL(5,3)), MILLISECOND and MICROSECOND (of the minute), EPOCH (seconds), DOY, DOW (Sunday is 1), and"
                            + " ISO 8601's WEEK, ISOYEAR and ISODOW.",
            example = "EXTRACT(SECOND FROM TIMESTAMP '2026-03-07 12:34:05.678') => 5.678")
    public static long extract(TimeField field, @As(TIMESTAMP) long time) {
        if (field == TimeField.EPOCH) {
            return Math.floorDiv(time, SECOND);
        }
        if (field.isPartOf(TIME)) {
            return ofInterval(field, Math.floorMod(time, MICROS_PER_DAY));
        }
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(time, MICROS_PER_DAY));
        return switch (field) {
            case YEAR -> date.getYear();
            case QUARTER -> date.get(IsoFields.QUARTER_OF_YEAR);
            case MONTH -> date.getMonthValue();
            case DOY -> date.getDayOfYear();
            case DOW -> date.getDayOfWeek().getValue() % 7 + 1;
            case ISODOW -> date.getDayOfWeek().getValue();
            case WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case ISOYEAR -> date.get(IsoFields.WEEK_BASED_YEAR);
            default -> date.getDayOfMonth();
        };
    }

    @SqlFunction(
            names = "EXTRACT",
            description = "A field of a time of day.",
            example = "EXTRACT(HOUR FROM TIME '13:45:00') => 13")
    public static long ofTime(TimeField field, @As(TIME) long clock) {
        return ofInterval(field, clock);
    }

    @SqlFunction(
            names = "EXTRACT",
            description = "A field of an interval, with the interval's sign.",
            example = "EXTRACT(MINUTE FROM INTERVAL '-100' MINUTE) => -40")
    public static long ofInterval(TimeField field, @As(INTERVAL) long interval) {
        return switch (field) {
            case EPOCH -> interval / SECOND;
            case DAY -> interval / MICROS_PER_DAY;
            case HOUR -> interval % MICROS_PER_DAY / HOUR;
            case MINUTE -> interval % HOUR / MINUTE;
            case SECOND -> interval % MINUTE / SECOND;
            case MILLISECOND -> interval % MINUTE / 1000;
            default -> interval % MINUTE;
        };
    }

    @SqlFunction(
            names = "EXTRACT",
            description = "The YEAR or MONTH of an interval.",
            example = "EXTRACT(YEAR FROM INTERVAL '30' MONTH) => 2")
    public static long ofMonths(TimeField field, @As(INTERVAL_MONTHS) long months) {
        return field == TimeField.YEAR ? months / 12 : months % 12;
    }

    @SqlFunction(
            names = "FROM_UTC_TIMESTAMP",
            description = "What the clocks of a zone show at a time.",
            example = "FROM_UTC_TIMESTAMP(TIMESTAMP '2026-07-01 12:00:00', 'Europe/Paris') => 2026-07-01 14:00:00")
    @As(TIMESTAMP)
    public static long fromUtc(@As(TIMESTAMP) long time, ZoneId zone) {
        Instant instant = Instant.ofEpochSecond(Math.floorDiv(time, SECOND));
        return inRange(time + zone.getRules().getOffset(instant).getTotalSeconds() * SECOND);
    }

    @SqlFunction(
            names = "TO_UTC_TIMESTAMP",
            description =
                    "The time when the clocks of a zone show this. Where they change, the offset before the change counts.",
            example = "TO_UTC_TIMESTAMP(TIMESTAMP '2026-01-01 12:00:00', 'America/New_York') => 2026-01-01 17:00:00")
    @As(TIMESTAMP)
    public static long toUtc(@As(TIMESTAMP) long shown, ZoneId zone) {
        return inRange(shown - zone.getRules().getOffset(local(shown)).getTotalSeconds() * SECOND);
    }

    @SqlFunction(
            names = "CONVERT_TZ",
            description = "What the clocks of the second zone show when those of the first show this.",
            example = "CONVERT_TZ(TIMESTAMP '2026-01-01 09:00:00', 'Asia/Tokyo', '+05:30') => 2026-01-01 05:30:00")
    @As(TIMESTAMP)
    public static long convertZone(@As(TIMESTAMP) long shown, ZoneId from, ZoneId to) {
        return fromUtc(toUtc(shown, from), to);
    }

    static LocalDateTime local(long time) {
        return LocalDateTime.ofInstant(TimeText.instant(time, SqlType.TIMESTAMP), ZoneOffset.UTC);
    }
}
