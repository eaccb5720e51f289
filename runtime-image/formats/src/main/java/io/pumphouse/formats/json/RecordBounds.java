package io.pumphouse.formats.json;

import org.jspecify.annotations.Nullable;

/**
 * Finds where a record ends when Jackson could not say, because it is broken or not yet whole. It follows only quotes,
 * brackets and line ends, and goes on from where it stopped, so a record that arrives in many pieces is scanned once.
 */
final class RecordBounds {
    static final int NOT_FOUND = -1;

    /** What must be stored to go on skipping an oversized record. */
    record Skip(boolean object, int depth, boolean inString, boolean escaped, int column, boolean multiline) {}

    private static final int PAST_INDENT = -1;

    private boolean active;
    private boolean skipping;
    private boolean object;
    private int depth;
    private boolean inString;
    private boolean escaped;
    private int column;
    private boolean multiline;
    private int scanned;
    private byte previous;
    private int firstLineLength;

    /** The first later line that opens an object no further in than the record did, counted from the record's start. */
    private int rival;

    private int depthAtRival;

    boolean isActive() {
        return active;
    }

    boolean isSkipping() {
        return skipping;
    }

    void begin(byte first) {
        restore(new Skip(first == '{', 0, false, false, PAST_INDENT, false));
        skipping = false;
    }

    void restore(Skip skip) {
        active = true;
        skipping = true;
        object = skip.object();
        depth = skip.depth();
        inString = skip.inString();
        escaped = skip.escaped();
        column = skip.column();
        multiline = skip.multiline();
        scanned = 0;
        previous = 0;
        firstLineLength = 0;
        rival = NOT_FOUND;
    }

    @Nullable
    Skip skip() {
        return skipping ? new Skip(object, depth, inString, escaped, column, multiline) : null;
    }

    /** Gives up the scanned bytes: the next scan starts at the first byte that it has not seen. */
    void dropScanned() {
        skipping = true;
        scanned = 0;
    }

    void finish() {
        active = false;
        skipping = false;
    }

    /** Where the next record starts if this one turns out not to be JSON, or NOT_FOUND. */
    int rival(int from) {
        return rival == NOT_FOUND ? NOT_FOUND : from + rival;
    }

    /** Whether the record is best taken for a line that was cut short, with a whole one-line record after it. */
    boolean isCutLineBeforeWholeOne() {
        return rival != NOT_FOUND && firstLineLength > 1 && depth == depthAtRival && previous == '}' && column == 0;
    }

    /** Returns the end of the record that starts at {@code from}, or NOT_FOUND if it goes on past {@code to}. */
    int scan(byte[] bytes, int from, int to, int indent, boolean inArray) {
        for (int at = from + scanned; at < to; at++) {
            byte next = bytes[at];
            if (next == '\n' || next == '\r') {
                if (endsAtLineEnd(at - from, inArray)) {
                    return at;
                }
            } else if (inString) {
                inString = escaped || next != '"';
                escaped = !escaped && next == '\\';
            } else if (next == ' ' || next == '\t') {
                column += column == PAST_INDENT ? 0 : 1;
            } else if (next == '{' && column != PAST_INDENT && column <= indent && endsAtRival(at - from)) {
                return at;
            } else if (inArray && depth == 0 && (next == ',' || next == ']')) {
                return at;
            } else if (closes(next)) {
                return at + 1;
            }
        }
        scanned = to - from;
        return NOT_FOUND;
    }

    private boolean endsAtLineEnd(int offset, boolean inArray) {
        boolean ends = object ? inString && (!multiline || rival != NOT_FOUND) : !inArray || depth == 0;
        firstLineLength = multiline ? firstLineLength : offset;
        multiline = true;
        inString = false;
        escaped = false;
        column = 0;
        return ends;
    }

    private boolean endsAtRival(int offset) {
        if (rival == NOT_FOUND) {
            rival = offset;
            depthAtRival = depth;
        }
        boolean valueMayFollow = previous == ':' || previous == ',' || previous == '[';
        return skipping || !valueMayFollow || depth > JsonTokens.MAX_DEPTH;
    }

    private boolean closes(byte next) {
        column = PAST_INDENT;
        previous = next;
        inString = next == '"';
        if (next == '{' || next == '[') {
            depth++;
        } else if ((next == '}' || next == ']') && depth > 0) {
            return --depth == 0 && object;
        }
        return false;
    }
}
