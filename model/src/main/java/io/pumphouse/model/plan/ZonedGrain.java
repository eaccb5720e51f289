package io.pumphouse.model.plan;

import static io.pumphouse.model.plan.TimeGrain.MICROS_PER_DAY;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** A unit of time as the clocks of a zone count it, so a day may have 23 or 25 hours. Times are microseconds since 1970. */
public record ZonedGrain(TimeGrain grain, ZoneId zone) {
    private static final long MICROS_PER_SECOND = 1_000_000;

    /** The start of the unit that holds this time. An hour that the clocks show twice is two units. */
    public long floor(long time) {
        long offset = offset(time);
        if (grain.compareTo(TimeGrain.DAY) < 0) {
            long start = grain.floor(time + offset) - offset;
            // Where clocks move by less than the unit, one unit starts at the change.
            return offset(start) == offset ? start : changeAfter(start);
        }
        long midnight = grain.floor(time + offset);
        // Where clocks go back across midnight, the day that had begun goes on.
        long following = firstInstantOf(grain.next(midnight));
        return following <= time ? following : firstInstantOf(midnight);
    }

    /** The start of the run of so many days, counted from 1970-01-01, in which this time's unit starts. */
    public long step(long time, long days) {
        long start = floor(time);
        long day = Math.floorDiv(start + offset(start), MICROS_PER_DAY);
        return firstInstantOf((day - Math.floorMod(day, days)) * MICROS_PER_DAY);
    }

    /** The end of the unit that starts at this time. */
    public long next(long start) {
        long offset = offset(start);
        long end = grain.next(grain.floor(start + offset));
        if (grain.compareTo(TimeGrain.DAY) >= 0) {
            return firstInstantOf(end);
        }
        return offset(end - offset) == offset ? end - offset : changeAfter(start);
    }

    private long offset(long time) {
        return zone.getRules().getOffset(instant(time)).getTotalSeconds() * MICROS_PER_SECOND;
    }

    private long changeAfter(long time) {
        return zone.getRules().nextTransition(instant(time)).toEpochSecond() * MICROS_PER_SECOND;
    }

    private long firstInstantOf(long midnight) {
        return LocalDate.ofEpochDay(midnight / MICROS_PER_DAY)
                        .atStartOfDay(zone)
                        .toEpochSecond()
                * MICROS_PER_SECOND;
    }

    private static Instant instant(long time) {
        return Instant.ofEpochSecond(Math.floorDiv(time, MICROS_PER_SECOND));
    }
}
