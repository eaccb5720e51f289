package io.pumphouse.model.option;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/**
 * Where reading begins.
 *
 * @param time milliseconds since the epoch, for {@link Kind#TIME}
 */
public record StartPosition(Kind kind, long time) {
    public static final StartPosition EARLIEST = new StartPosition(Kind.EARLIEST, 0);
    public static final StartPosition LATEST = new StartPosition(Kind.LATEST, 0);

    public enum Kind {
        EARLIEST,
        LATEST,
        TIME
    }

    public static StartPosition parse(String text) {
        return switch (text.strip().toUpperCase(Locale.ROOT)) {
            case "EARLIEST" -> EARLIEST;
            case "LATEST" -> LATEST;
            default -> new StartPosition(Kind.TIME, instant(text).toEpochMilli());
        };
    }

    /** An ISO 8601 date or time, with a T or a blank; UTC unless it has an offset. */
    public static Instant instant(String text) {
        String iso = text.strip().replaceFirst(" ", "T");
        TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                iso.length() == 10 ? iso + "T00:00" : iso, OffsetDateTime::from, LocalDateTime::from);
        return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
    }
}
