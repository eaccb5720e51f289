package io.pumphouse.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.value.Excerpt;
import io.pumphouse.spi.value.StringText;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** A user's date pattern. It is strict, in English, and in UTC unless the text has a zone. */
final class DatePattern {
    private final String setting;
    private final DateTimeFormatter formatter;

    DatePattern(OptionSpec option, String pattern) {
        setting = option.name() + " " + pattern;
        formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                // Strict parsing wants an era beside yyyy, which nobody writes.
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    Instant parse(byte[] text, int from, int to) {
        TemporalAccessor parts = parts(text, from, to);
        LocalTime time = parts.query(TemporalQueries.localTime());
        if (time == null
                && Stream.of(ChronoField.values()).anyMatch(field -> field.isTimeBased() && parts.isSupported(field))) {
            throw new BadValueException(setting + " does not tell the hour of the day; use HH, or hh with a");
        }
        ZoneId zone = Objects.requireNonNullElse(parts.query(TemporalQueries.offset()), ZoneOffset.UTC);
        if (parts.isSupported(ChronoField.INSTANT_SECONDS)) {
            return Instant.from(parts);
        }
        return date(parts)
                .atTime(time == null ? LocalTime.MIDNIGHT : time)
                .atZone(zone)
                .toInstant();
    }

    long parseDay(byte[] text, int from, int to) {
        return date(parts(text, from, to)).toEpochDay();
    }

    void write(Instant instant, ByteOutput out) {
        try {
            out.write(formatter.format(instant.atZone(ZoneOffset.UTC)).getBytes(UTF_8));
        } catch (DateTimeException e) {
            throw new BadValueException(instant + " does not fit " + setting);
        }
    }

    private LocalDate date(TemporalAccessor parts) {
        LocalDate date = parts.query(TemporalQueries.localDate());
        if (date == null) {
            throw new BadValueException(setting + " does not tell the date; use yyyy, MM and dd");
        }
        return date;
    }

    private TemporalAccessor parts(byte[] text, int from, int to) {
        try {
            return formatter.parse(StringText.trimmed(text, from, to));
        } catch (DateTimeException e) {
            throw new BadValueException(Excerpt.of(text, from, to) + " is not a real date in the form of " + setting);
        }
    }
}
