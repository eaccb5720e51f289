package io.pumphouse.model.function;

import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import org.jspecify.annotations.Nullable;

/** Reads a date's short runs of digits, on which a DecimalFormat spends most of a date's time, and leaves it the rest. */
final class PlainDigits extends NumberFormat {
    private static final long serialVersionUID = 1;
    private static final int MOST_DIGITS = 9;

    private final NumberFormat general;

    PlainDigits(NumberFormat general) {
        this.general = general;
    }

    @Override
    public @Nullable Number parse(String text, ParsePosition position) {
        int from = position.getIndex();
        int at = from;
        long value = 0;
        for (; at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9'; at++) {
            value = 10 * value + text.charAt(at) - '0';
        }
        boolean goesOn = at < text.length() && (text.charAt(at) == 'E' || Character.isDigit(text.charAt(at)));
        if (at == from || at - from > MOST_DIGITS || goesOn) {
            return general.parse(text, position);
        }
        position.setIndex(at);
        return value;
    }

    @Override
    public StringBuffer format(double number, StringBuffer out, FieldPosition position) {
        return general.format(number, out, position);
    }

    @Override
    public StringBuffer format(long number, StringBuffer out, FieldPosition position) {
        return general.format(number, out, position);
    }
}
