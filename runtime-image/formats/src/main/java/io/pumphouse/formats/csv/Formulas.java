package io.pumphouse.formats.csv;

/**
 * Keeps text from becoming a spreadsheet formula by an apostrophe before it. Text that already has apostrophes before
 * such a start gets one more, so that dropping one always gives the text back.
 */
final class Formulas {
    static final byte GUARD = '\'';

    private Formulas() {}

    static boolean needsGuard(byte[] text, int from, int to) {
        int at = from;
        while (at < to && (text[at] == GUARD || text[at] == ' ')) {
            at++;
        }
        if (at == to) {
            return false;
        }
        return switch (text[at]) {
            case '=', '@', '\t', '\r' -> true;
            case '+', '-' -> !isDigitsAndMarks(text, at + 1, to);
            default -> false;
        };
    }

    static boolean isGuarded(byte[] text, int from, int to) {
        return from < to && text[from] == GUARD && needsGuard(text, from + 1, to);
    }

    /** A signed number is harmless. */
    private static boolean isDigitsAndMarks(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if ((text[at] < '0' || text[at] > '9') && text[at] != '.' && text[at] != ',') {
                return false;
            }
        }
        return true;
    }
}
