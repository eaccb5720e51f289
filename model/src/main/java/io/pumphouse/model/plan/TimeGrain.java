package io.pumphouse.model.plan;

import java.time.LocalDate;

/** A unit that a time is rounded down to, in UTC. A week starts on Monday. Times are microseconds since 1970. */
public enum TimeGrain {
    MILLISECOND(1_000, 0),
    SECOND(1_000_000, 0),
    MINUTE(60_000_000, 0),
    HOUR(3_600_000_000L, 0),
    DAY(TimeGrain.MICROS_PER_DAY, 0),
    WEEK(7 * TimeGrain.MICROS_PER_DAY, 0),
    MONTH(0, 1),
    QUARTER(0, 3),
    YEAR(0, 12);

    public static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final long FIRST_MONDAY = 4 * MICROS_PER_DAY;

    private final long micros;
    private final int months;

    TimeGrain(long micros, int months) {
        this.micros = micros;
        this.months = months;
    }

    /** The start of the unit that holds this time. */
    public long floor(long time) {
        if (months == 0) {
            return time - Math.floorMod(time - FIRST_MONDAY, micros);
        }
        LocalDate day = dayOf(time);
        return day.withDayOfMonth(1)
                        .minusMonths((day.getMonthValue() - 1) % months)
                        .toEpochDay()
                * MICROS_PER_DAY;
    }

    /** The end of the unit that starts at this time. */
    public long next(long start) {
        return months == 0 ? start + micros : dayOf(start).plusMonths(months).toEpochDay() * MICROS_PER_DAY;
    }

    private static LocalDate dayOf(long time) {
        return LocalDate.ofEpochDay(Math.floorDiv(time, MICROS_PER_DAY));
    }
}
