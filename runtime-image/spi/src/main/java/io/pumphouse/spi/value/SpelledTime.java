package io.pumphouse.spi.value;

import io.pumphouse.spi.BadValueException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the less usual spellings of dates and times, as long as they can mean only one thing. */
final class SpelledTime {
    private static final int MAX_BYTES = 100;
    private static final String CLOCK =
            "(?<hour>\\d\\d?)(?::(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d+))?)?)? ?(?:(?<half>[ap])\\.?m\\.?)?";
    private static final String ZONE =
            " ?(?<zone>z|utc?|gmt|(?:utc|gmt)?[+-]\\d\\d?(?::?\\d\\d)?)?(?: utc)?(?: ?\\[?(?<region>[a-z]+/[\\w/+-]+|(?<=\\[)utc)]?)?";
    private static final String AFTER_DATE = "(?:(?:t|_|:|,? (?:at )?)" + CLOCK + ")?" + ZONE;
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";

    private static final Pattern TIME = pattern("t?" + CLOCK + ZONE);
    private static final Pattern EITHER_ORDER = dated("(?<month>\\d\\d?)[-/.] ?(?<day>\\d\\d?)[-/.] ?(?<year>\\d{4})");
    private static final List<Pattern> DATES = List.of(
            dated("(?<year>\\d{4}|[+-]\\d{4,6})[-/.](?<month>\\d\\d?|[a-z]{3,9})[-/.](?<day>\\d\\d?)"),
            dated(DAY + "\\.?[-/ ]?(?<month>[a-z]{3,9})\\.?,?[-/ ]?(?<year>\\d{4})"),
            dated("(?<month>[a-z]{3,9})\\.?[- ]" + DAY + ",?[- ](?<year>\\d{4})"),
            pattern(WEEKDAY + "(?<month>[a-z]{3}) " + DAY + " " + CLOCK + ZONE + " (?<year>\\d{4})"),
            EITHER_ORDER);
    private static final Pattern BASIC = pattern("^(\\d{4})(\\d\\d)(\\d\\d)t(\\d\\d)(\\d\\d)(\\d\\d)");
    private static final Pattern BASIC_DATE = pattern("^(\\d{4})(\\d\\d)(\\d\\d)$");
    private static final Pattern NUMBER = pattern("[+-]?\\d+(\\.\\d*)?(e[+-]?\\d+)?");
    private static final Pattern BLANKS = pattern("\\s+");

    private SpelledTime() {}

    static long date(byte[] text, int from, int to) {
        String spelled = BASIC_DATE.matcher(spelled(text, from, to)).replaceFirst("$1-$2-$3");
        try {
            Matcher parts = matchDate(spelled, "is not a date such as 2026-01-31");
            LocalDateTime local = local(parts);
            if (!local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                throw new BadValueException("has a time of day; declare TIMESTAMP in place of DATE");
            }
            return local.toLocalDate().toEpochDay();
        } catch (DateTimeException | BadValueException e) {
            throw explained(text, from, to, e);
        }
    }

    static long nanoOfDay(byte[] text, int from, int to) {
        Matcher parts = TIME.matcher(spelled(text, from, to));
        try {
            if (!parts.matches() || parts.group("region") != null) {
                throw new BadValueException("is not a time of day such as 13:45:00");
            }
            return clock(parts).minusSeconds(offset(parts).getTotalSeconds()).toNanoOfDay();
        } catch (DateTimeException | BadValueException e) {
            throw explained(text, from, to, e);
        }
    }

    static Instant instant(byte[] text, int from, int to) {
        String spelled = spelled(text, from, to);
        try {
            if (NUMBER.matcher(spelled).matches()) {
                throw new BadValueException("is a number, and its unit of time is not known");
            }
            Matcher parts = matchDate(spelled, "is not a timestamp such as 2026-01-31T13:45:00Z");
            LocalDateTime local = local(parts);
            if (parts.group("zone") != null || parts.group("region") == null) {
                return local.toInstant(offset(parts));
            }
            List<ZoneOffset> offsets =
                    ZoneId.of(parts.group("region")).getRules().getValidOffsets(local);
            if (offsets.size() != 1) {
                throw new BadValueException("falls in a change of the clocks; write its offset, such as +01:00");
            }
            return local.toInstant(offsets.get(0));
        } catch (DateTimeException | BadValueException e) {
            throw explained(text, from, to, e);
        }
    }

    private static String spelled(byte[] text, int from, int to) {
        if (to - from > MAX_BYTES) {
            throw Excerpt.bad(text, from, to, "is too long for a date or a time");
        }
        String spelled = BLANKS.matcher(StringText.trimmed(text, from, to)).replaceAll(" ");
        return BASIC.matcher(spelled).replaceFirst("$1-$2-$3T$4:$5:$6");
    }

    private static Matcher matchDate(String spelled, String otherwise) {
        for (Pattern date : DATES) {
            Matcher parts = date.matcher(spelled);
            if (parts.matches()) {
                return parts;
            }
        }
        throw new BadValueException(otherwise);
    }

    private static LocalDateTime local(Matcher parts) {
        int year = number(parts, "year");
        int month = month(parts.group("month"));
        int day = number(parts, "day");
        boolean eitherOrder = parts.pattern().equals(EITHER_ORDER);
        if (eitherOrder && month != day && month <= 12 && day <= 12) {
            throw new BadValueException("could have the day or the month first");
        }
        LocalDate date = eitherOrder && month > 12 ? LocalDate.of(year, day, month) : LocalDate.of(year, month, day);
        return date.atTime(parts.group("hour") == null ? LocalTime.MIDNIGHT : clock(parts));
    }

    private static int month(String spelled) {
        if (Character.isDigit(spelled.charAt(0))) {
            return Integer.parseInt(spelled);
        }
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(spelled.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new BadValueException("has a month name that is not English"))
                .getValue();
    }

    private static LocalTime clock(Matcher parts) {
        int hour = number(parts, "hour");
        String half = parts.group("half");
        if (half == null ? parts.group("minute") == null : hour < 1 || hour > 12) {
            throw new BadValueException("does not have a time of day such as 13:45:00 or 1:45 PM");
        }
        if (half != null) {
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String fraction = Objects.requireNonNullElse(parts.group("fraction"), "") + "000000000";
        return LocalTime.of(
                hour, number(parts, "minute"), number(parts, "second"), Integer.parseInt(fraction, 0, 9, 10));
    }

    private static ZoneOffset offset(Matcher parts) {
        String offset = Objects.requireNonNullElse(parts.group("zone"), "").replaceFirst("^\\p{Alpha}+", "");
        return offset.isEmpty() ? ZoneOffset.UTC : ZoneOffset.of(offset.replaceFirst("^([+-])(\\d:)", "$10$2"));
    }

    private static int number(Matcher parts, String group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }

    private static BadValueException explained(byte[] text, int from, int to, RuntimeException cause) {
        String prefix = cause instanceof DateTimeException ? "is not a real date or time: " : "";
        return Excerpt.bad(text, from, to, prefix + cause.getMessage());
    }

    private static Pattern dated(String date) {
        return pattern(WEEKDAY + date + AFTER_DATE);
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
