package io.pumphouse.engine.expression;

import static io.pumphouse.model.plan.TimeGrain.MICROS_PER_DAY;

import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.plan.ZonedGrain;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import java.time.LocalDate;

/** The operators on values of one DATE, TIME or TIMESTAMP type. */
public final class TimeArithmetic {
    private static final long FIRST_MICRO = LocalDate.of(1, 1, 1).toEpochDay() * MICROS_PER_DAY;
    private static final long END_MICRO = LocalDate.of(10_000, 1, 1).toEpochDay() * MICROS_PER_DAY;
    private static final int MOST_MONTHS = 12 * 10_000;

    private final SqlType type;
    private final boolean nanos;
    private final boolean days;

    TimeArithmetic(SqlType type) {
        this.type = type;
        nanos = type.isNanoTimestamp();
        days = type.kind() == TypeKind.DATE;
    }

    public long plusMicros(long value, long micros) {
        return of(Digits.plus(micros(value), micros), extraNanos(value));
    }

    /** A day that the new month lacks becomes its last. */
    public long plusMonths(long value, long months) {
        if (months > MOST_MONTHS || months < -MOST_MONTHS) {
            throw ExactType.outOfRange(type);
        }
        long day = Math.floorDiv(micros(value), MICROS_PER_DAY);
        return plusMicros(value, (LocalDate.ofEpochDay(day).plusMonths(months).toEpochDay() - day) * MICROS_PER_DAY);
    }

    public long microsBetween(long later, long earlier) {
        return micros(later) - micros(earlier) + Digits.over(extraNanos(later) - extraNanos(earlier), 1000);
    }

    public long floor(long value, TimeGrain grain) {
        return of(grain.floor(micros(value)), 0);
    }

    public long ceil(long value, TimeGrain grain) {
        long start = grain.floor(micros(value));
        return start == micros(value) && extraNanos(value) == 0 ? value : of(grain.next(start), 0);
    }

    public long floor(long value, ZonedGrain grain) {
        return of(grain.floor(micros(value)), 0);
    }

    public long ceil(long value, ZonedGrain grain) {
        long start = grain.floor(micros(value));
        return start == micros(value) && extraNanos(value) == 0 ? value : of(grain.next(start), 0);
    }

    public long step(long value, long micros) {
        return of(micros(value) - Math.floorMod(micros(value), positive(micros)), 0);
    }

    public long step(long value, long micros, ZonedGrain days) {
        return of(days.step(micros(value), positive(micros) / MICROS_PER_DAY), 0);
    }

    private static long positive(long step) {
        if (step <= 0) {
            throw new BadValueException("the interval of STEP must be positive");
        }
        return step;
    }

    /** A value of another of these types as one of this, with fraction digits rounded half up. */
    long convert(long value, TimeArithmetic source) {
        long micros = source.micros(value);
        if (days) {
            return of(micros, 0);
        }
        long step = Digits.powerOfTen(9 - type.precision());
        long fraction = Math.floorMod(micros, 1_000_000L);
        long rounded = Digits.over(fraction * 1000 + source.extraNanos(value), step) * step;
        return of(micros - fraction + rounded / 1000, rounded % 1000);
    }

    private long micros(long value) {
        if (nanos) {
            return Math.floorDiv(value, 1000);
        }
        return days ? value * MICROS_PER_DAY : value;
    }

    private long extraNanos(long value) {
        return nanos ? Math.floorMod(value, 1000L) : 0;
    }

    private long of(long micros, long extraNanos) {
        if (type.kind() == TypeKind.TIME) {
            return Math.floorMod(micros, MICROS_PER_DAY);
        }
        long value = nanos ? Digits.plus(Digits.times(micros, 1000), extraNanos) : micros;
        if (micros < FIRST_MICRO || micros >= END_MICRO || value == Digits.TOO_MANY) {
            throw ExactType.outOfRange(type);
        }
        return days ? Math.floorDiv(value, MICROS_PER_DAY) : value;
    }
}
