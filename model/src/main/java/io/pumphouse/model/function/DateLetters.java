package io.pumphouse.model.function;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.regex.Pattern;

/** A format in the letters of {@link SimpleDateFormat}, in English and UTC. One thread at a time uses it. */
@SuppressWarnings("JavaUtilDate") // The dialect's formats are those of SimpleDateFormat, which differ from java.time's.
public final class DateLetters {
    private static final Pattern QUOTED = Pattern.compile("'[^']*'");
    private static final Instant FIRST_OF_TWO_DIGIT_YEARS = Instant.parse("1969-01-01T00:00:00Z");

    private final SimpleDateFormat reader;
    private final SimpleDateFormat writer;

    /** The milliseconds for which the text stays the same. A stream's next row is mostly within them. */
    private final long tick;

    private long lastTick = Long.MIN_VALUE;
    private String lastText = "";

    DateLetters(String format) {
        String letters = QUOTED.matcher(format).replaceAll(" ");
        if (letters.contains("SSSS")) {
            throw new IllegalArgumentException(
                    "in a date format S counts milliseconds, so write SSS; CAST reads and writes more digits");
        }
        // Two common slips that could only give wrong times: a year of weeks with no week, and 12 hours with no AM or
        // PM.
        String meant = letters.contains("w") ? format : swapped(format, 'Y', 'y');
        tick = letters.contains("S") ? 1 : 1000;
        writer = of(meant);
        reader = of(letters.contains("a") ? meant : swapped(meant, 'h', 'H'));
        reader.setNumberFormat(new PlainDigits(reader.getNumberFormat()));
    }

    private static String swapped(String format, char letter, char replacement) {
        return Pattern.compile(QUOTED.pattern() + "|(" + letter + ")")
                .matcher(format)
                .replaceAll(found -> found.group(1) == null ? "$0" : String.valueOf(replacement));
    }

    private static SimpleDateFormat of(String pattern) {
        SimpleDateFormat format;
        try {
            format = new SimpleDateFormat(pattern, Locale.US);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "not a valid date format: " + e.getMessage() + "; write one such as yyyy-MM-dd HH:mm:ss", e);
        }
        GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.US);
        calendar.setGregorianChange(new Date(Long.MIN_VALUE));
        calendar.setLenient(false);
        format.setCalendar(calendar);
        format.set2DigitYearStart(Date.from(FIRST_OF_TWO_DIGIT_YEARS));
        return format;
    }

    /** The milliseconds since 1970 that the start of the text gives, if it fits the format. */
    public OptionalLong parse(String text) {
        // A zone's name in the text would stay in force for the next.
        TimeZone utc = reader.getTimeZone();
        Date parsed = reader.parse(text, new ParsePosition(0));
        reader.setTimeZone(utc);
        return parsed == null ? OptionalLong.empty() : OptionalLong.of(parsed.getTime());
    }

    public String format(long millis) {
        if (Math.floorDiv(millis, tick) != lastTick) {
            lastTick = Math.floorDiv(millis, tick);
            lastText = writer.format(new Date(millis));
        }
        return lastText;
    }

    @Override
    public String toString() {
        return writer.toPattern();
    }
}
