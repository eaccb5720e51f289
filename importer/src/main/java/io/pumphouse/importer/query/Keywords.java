package io.pumphouse.importer.query;

import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import java.util.Map;
import java.util.Set;

/** Tells the words of an expression from the names of columns. */
final class Keywords {
    static final Set<String> COMPARISONS = words("= <> != < <= > >= IN BETWEEN LIKE SIMILAR");
    static final Set<String> LOGIC = words("AND OR NOT IS EXISTS OVERLAPS CONTAINS PRECEDES SUCCEEDS LEADS LAGS");
    static final Set<String> ARITHMETIC = words("+ - * / %");
    static final Set<String> CLOCKS = words("CURRENT_TIMESTAMP CURRENT_ROW_TIMESTAMP LOCALTIMESTAMP");
    static final Set<String> CONSTANTS =
            words("CURRENT_DATE CURRENT_TIME LOCALTIME CURRENT_PATH CURRENT_USER SYSTEM_USER");

    private static final Set<String> UNITS = words("YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND");
    private static final Set<String> ENDINGS = words("END NULL TRUE FALSE UNKNOWN");
    private static final Set<String> OPERATORS = words("""
            ALL AND AS ASYMMETRIC BETWEEN BOTH BY CASE DISTINCT ELSE ESCAPE EXISTS FOLLOWING FOR FROM IN INTERVAL IS
            LEADING LIKE NOT ON OR OVER OVERLAPS PLACING PRECEDING SIMILAR SYMMETRIC THEN TO TRAILING UNBOUNDED WHEN
            WITHIN""");

    /** Words that are names except before one of these others. */
    private static final Map<String, Set<String>> OPENERS = Map.of(
            "PARTITION", words("BY"),
            "ORDER", words("BY"),
            "SESSION", words("ON"),
            "CURRENT", words("ROW"),
            "AFTER", words("INTERVAL"),
            "RANGE", words("INTERVAL BETWEEN UNBOUNDED CURRENT"),
            "ROWS", words("BETWEEN UNBOUNDED CURRENT"));

    private Keywords() {}

    private static Set<String> words(String list) {
        return Set.of(list.split("\\s+"));
    }

    static boolean isUnit(Span span, int index) {
        return UNITS.contains(span.keyword(index));
    }

    /** Whether a word that does not follow an operand is still no name. */
    static boolean isOperator(Span span, int index) {
        String word = span.keyword(index);
        return !span.is(index - 1, ".")
                && (OPERATORS.contains(word)
                        || OPENERS.getOrDefault(word, Set.of()).contains(span.keyword(index + 1))
                        || span.is(index - 1, "CURRENT", "ROW")
                        || span.is(index - 1, "NULLS")
                        || (span.is(index, "ROWS") && span.isKind(index + 1, Token.Kind.NUMBER))
                        || (span.is(index - 1, "TO") && isUnit(span, index)));
    }

    /** Whether this word is the last of a literal, a CASE or a difference of times. */
    static boolean endsOperand(Span span, int index) {
        return ENDINGS.contains(span.keyword(index))
                || (isUnit(span, index)
                        && (span.is(index - 1, "TO")
                                || span.is(index - 2, "INTERVAL")
                                || span.is(index - 3, "INTERVAL")
                                || (span.is(index - 1, ")") && span.is(0, "("))));
    }
}
