package io.pumphouse.cli.discover;

import io.pumphouse.model.type.SqlType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The numbers of one column, as read with one decimal mark. */
final class Numbers {
    /** A longer run of digits in text is an id, such as a card's number, and no amount. */
    private static final int LONGEST_AMOUNT = 15;

    private static final int MOST_EXACT_PLACES = 10;
    private static final int LONGEST_DOUBLE = 100;
    private static final Map<Integer, String> EPOCH_UNITS =
            Map.of(10, "EPOCH_SECONDS", 13, "EPOCH_MILLIS", 16, "EPOCH_MICROS");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*+)(?:\\.(\\d++))?([eE][-+]?\\d{1,3})?");
    private static final Pattern GROUPED_BY_COMMAS = Pattern.compile("-?[1-9]\\d{0,2}(?:,\\d{3})++(?:\\.\\d++)?");
    private static final Pattern NOT_FINITE = Pattern.compile("NaN|-?Infinity");

    /** They are all numbers, and some type holds them all. */
    boolean possible = true;

    boolean grouped;
    private boolean fitDouble = true;
    private boolean fitDecimal = true;
    private int wholeDigits;
    private int fewestPlaces = Integer.MAX_VALUE;
    private int mostPlaces;

    void add(String withPoint, boolean typed) {
        boolean inGroups = GROUPED_BY_COMMAS.matcher(withPoint).matches();
        Matcher number = NUMBER.matcher(inGroups ? withPoint.replace(",", "") : withPoint);
        if (typed && NOT_FINITE.matcher(withPoint).matches()) {
            fitDecimal = false;
        } else if (number.matches() && (typed || !isCode(number))) {
            int places = number.group(2) == null ? 0 : number.group(2).length();
            grouped |= inGroups;
            wholeDigits = Math.max(wholeDigits, number.group(1).length());
            fewestPlaces = Math.min(fewestPlaces, places);
            mostPlaces = Math.max(mostPlaces, places);
            fitDecimal &= number.group(3) == null && wholeDigits + mostPlaces <= SqlType.MAX_DECIMAL_DIGITS;
            fitDouble = fitDouble && survivesAsDouble(number.group());
        } else {
            possible = false;
        }
        possible &= fitDecimal || fitDouble;
    }

    /** In text, 12e4 is more likely a code than a number. */
    private static boolean isCode(Matcher number) {
        return number.group(1).length() > LONGEST_AMOUNT
                || (number.group(3) != null
                        && number.group(2) == null
                        && Character.isDigit(number.group(3).charAt(1)));
    }

    /** Whether the nearest DOUBLE has all of its digits. */
    private static boolean survivesAsDouble(String number) {
        if (number.length() > LONGEST_DOUBLE) {
            return false;
        }
        BigDecimal exact = new BigDecimal(number).stripTrailingZeros();
        double nearest = exact.doubleValue();
        MathContext digits = new MathContext(exact.precision(), RoundingMode.HALF_EVEN);
        return Double.isFinite(nearest)
                && (BigDecimal.valueOf(nearest).compareTo(exact) == 0
                        || new BigDecimal(nearest, digits).compareTo(exact) == 0);
    }

    /** With room for larger values and, unless all have the same number of places, for finer ones. */
    SqlType type() {
        if (!fitDecimal || (fitDouble && mostPlaces > MOST_EXACT_PLACES)) {
            return SqlType.DOUBLE;
        }
        int wanted = mostPlaces == 0 || (fewestPlaces == mostPlaces && mostPlaces > 1) ? mostPlaces : mostPlaces + 3;
        int scale = Math.min(wanted, SqlType.MAX_DECIMAL_DIGITS - wholeDigits);
        if (scale == 0 && wholeDigits < SqlType.MAX_LONG_DIGITS) {
            return SqlType.BIGINT;
        }
        return SqlType.decimal(
                wholeDigits + 3 + scale <= SqlType.MAX_LONG_DIGITS
                        ? SqlType.MAX_LONG_DIGITS
                        : SqlType.MAX_DECIMAL_DIGITS,
                scale);
    }

    /** The TIMESTAMP_FORMAT that would make them times of these decades. */
    Optional<String> epochUnit() {
        return Optional.ofNullable(possible && mostPlaces == 0 ? EPOCH_UNITS.get(wholeDigits) : null);
    }
}
