package io.pumphouse.engine.function;

import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.value.RegexSubject;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A regular expression at work on one text at a time, within the limits of {@link RegexSubject}. */
public final class Regex {
    private final RegexSubject subject;
    private final Matcher matcher;
    private byte[] bytes = new byte[0];
    private int offset;

    Regex(Pattern pattern) {
        subject = new RegexSubject(pattern);
        matcher = subject.matcher();
    }

    /** Starts on a text, with a new budget. */
    Regex on(Text text) {
        bytes = text.bytes;
        offset = text.start;
        subject.load(bytes, offset, text.end);
        return this;
    }

    /** Makes the next {@link #find} start after so many characters. */
    void skip(int characters) {
        matcher.region(
                subject.isAscii() ? characters : subject.toString().offsetByCodePoints(0, characters),
                subject.length());
    }

    boolean find() {
        return subject.attempt(false);
    }

    boolean matches() {
        return subject.attempt(true);
    }

    int groups() {
        return matcher.groupCount();
    }

    int longestGroup() {
        int longest = 0;
        for (int group = 0; group <= groups(); group++) {
            longest = Math.max(longest, matcher.end(group) - matcher.start(group));
        }
        return longest;
    }

    /** Makes the result a group of the last match, or NULL if that took no part in it. */
    boolean group(int group, Text result) {
        int start = matcher.start(group);
        if (start < 0) {
            result.setNull();
        } else if (subject.isAscii()) {
            result.view(bytes, offset + start, offset + matcher.end(group));
        } else {
            result.set(matcher.group(group));
        }
        return start >= 0;
    }

    /** Adds what lies before the last match, and its replacement, in which $1 is a group. */
    void replace(StringBuilder out, String replacement) {
        try {
            matcher.appendReplacement(out, replacement);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BadValueException(
                    "the replacement names no group of the regular expression; write \\$ for a dollar");
        }
    }

    String finish(StringBuilder out) {
        return matcher.appendTail(out).toString();
    }
}
