package io.pumphouse.engine.function;

import static io.pumphouse.model.plan.TimeGrain.MICROS_PER_DAY;
import static io.pumphouse.model.type.TypeKind.DATE;
import static io.pumphouse.model.type.TypeKind.TIME;
import static io.pumphouse.model.type.TypeKind.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.function.DateLetters;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.SqlFunction;
import io.pumphouse.spi.value.TimeText;
import java.util.OptionalLong;

/** Functions that read and write times in a format. */
public final class TimeFormats {
    /** Far more than any format reads, and little enough that no run of digits is slow. */
    private static final int LONGEST_READ = 1000;

    private TimeFormats() {}

    @SqlFunction(
            names = "CHAR_TO_TIMESTAMP",
            description = "Reads the start of the text. A field that the format lacks is that of 1970-01-01 00:00:00.",
            example = "CHAR_TO_TIMESTAMP('MMM dd, yyyy', 'March 7, 2010') => 2010-03-07 00:00:00")
    @As(TIMESTAMP)
    public static long toTimestamp(DateLetters format, Text text) {
        OptionalLong millis =
                format.parse(new String(text.bytes, text.start, Math.min(text.length(), LONGEST_READ), UTF_8));
        if (millis.isEmpty()) {
            throw new BadValueException(text.excerpt() + " is not a time in the format " + format);
        }
        return TimeFunctions.fromEpochMillis(millis.getAsLong());
    }

    @SqlFunction(
            names = "CHAR_TO_DATE",
            description = "Reads a date.",
            example = "CHAR_TO_DATE('dd/MM/yy', '07/03/26') => 2026-03-07")
    @As(DATE)
    public static long toDate(DateLetters format, Text text) {
        return Math.floorDiv(toTimestamp(format, text), MICROS_PER_DAY);
    }

    @SqlFunction(
            names = "CHAR_TO_TIME",
            description = "Reads a time of day.",
            example = "CHAR_TO_TIME('h:mm a', '1:45 PM') => 13:45:00")
    @As(TIME)
    public static long toTime(DateLetters format, Text text) {
        return Math.floorMod(toTimestamp(format, text), MICROS_PER_DAY);
    }

    static long parse(DateLetters format, Text text, SqlType type) {
        return switch (type.kind()) {
            case DATE -> toDate(format, text);
            case TIME -> Math.floorMod(rounded(toTime(format, text), type), MICROS_PER_DAY);
            default -> rounded(toTimestamp(format, text), type);
        };
    }

    private static long rounded(long micros, SqlType type) {
        return TimeText.timestamp(TimeText.instant(micros, SqlType.TIMESTAMP), type);
    }

    @SqlFunction(
            names = {"TIMESTAMP_TO_CHAR", "DATE_TO_CHAR"},
            description = "Writes a timestamp or a date.",
            example =
                    "TIMESTAMP_TO_CHAR('EEE d MMM yyyy HH:mm', TIMESTAMP '2026-03-07 13:45:00') => Sat 7 Mar 2026 13:45")
    public static String fromTimestamp(DateLetters format, @As(TIMESTAMP) long time) {
        return format.format(TimeFunctions.toEpochMillis(time));
    }

    @SqlFunction(
            names = "TIME_TO_CHAR",
            description = "Writes a time of day.",
            example = "TIME_TO_CHAR('hh:mm a', TIME '13:45:00') => 01:45 PM")
    public static String fromTime(DateLetters format, @As(TIME) long clock) {
        return fromTimestamp(format, clock);
    }
}
