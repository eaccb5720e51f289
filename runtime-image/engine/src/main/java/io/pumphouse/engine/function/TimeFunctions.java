package io.pumphouse.engine.function;

import io.pumphouse.engine.function.SqlFunction.As;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import java.time.Instant;

/** Functions of timestamps. */
public final class TimeFunctions {
    private static final long FIRST_MILLI =
            Instant.parse("0001-01-01T00:00:00Z").toEpochMilli();
    private static final long LAST_MILLI =
            Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();

    private TimeFunctions() {}

    @SqlFunction(names = "UNIX_TIMESTAMP", description = "The milliseconds since 1970.")
    public static long toEpochMillis(@As(TypeKind.TIMESTAMP) long micros) {
        return Math.floorDiv(micros, 1000);
    }

    @SqlFunction(names = "TO_TIMESTAMP", description = "The time that is so many milliseconds after 1970 began.")
    @As(TypeKind.TIMESTAMP)
    public static long fromEpochMillis(long millis) {
        if (millis < FIRST_MILLI || millis > LAST_MILLI) {
            throw new BadValueException(millis + " milliseconds is outside the years 1 to 9999");
        }
        return millis * 1000;
    }

    @SqlFunction(names = "TSDIFF", description = "The first time less the second, in whole milliseconds.")
    public static long millisBetween(@As(TypeKind.TIMESTAMP) long later, @As(TypeKind.TIMESTAMP) long earlier) {
        return (later - earlier) / 1000;
    }
}
