package io.pumphouse.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.function.ProbedPattern;
import io.pumphouse.spi.BadValueException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A regular expression at work on one text at a time. A match that takes too many steps, or too much stack, fails the row. */
public final class Regex {
    private final Subject subject;
    private final Matcher matcher;

    /** The pattern comes from {@link Notation#REGEX}, whose probes need transparent bounds. */
    Regex(Pattern pattern) {
        subject = new Subject(ProbedPattern.stepsPerRead(pattern));
        matcher = pattern.matcher(subject).useTransparentBounds(true);
    }

    /** Starts on a text, with a new budget. */
    Regex on(Text text) {
        subject.load(text);
        matcher.reset(subject);
        return this;
    }

    /** Makes the next {@link #find} start after so many characters. */
    void skip(int characters) {
        String decoded = subject.decoded;
        matcher.region(decoded == null ? characters : decoded.offsetByCodePoints(0, characters), subject.length());
    }

    boolean find() {
        return attempt(false);
    }

    boolean matches() {
        return attempt(true);
    }

    private boolean attempt(boolean whole) {
        try {
            return whole ? matcher.matches() : matcher.find();
        } catch (StackOverflowError e) {
            throw new BadValueException(
                    "the regular expression repeats a group too often; use a class such as [ab]*, or a possessive *+");
        }
    }

    int groups() {
        return matcher.groupCount();
    }

    int longestGroup() {
        return IntStream.rangeClosed(0, groups())
                .map(group -> matcher.end(group) - matcher.start(group))
                .max()
                .orElseThrow();
    }

    /** Makes the result a group of the last match, or NULL if that took no part in it. */
    boolean group(int group, Text result) {
        int start = matcher.start(group);
        if (start < 0) {
            result.setNull();
        } else if (subject.decoded == null) {
            result.view(subject.bytes, subject.start + start, subject.start + matcher.end(group));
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

    /** The text, which counts the engine's steps. ASCII is read where it lies. */
    private static final class Subject implements CharSequence {
        private final int stepsPerRead;
        private byte[] bytes = new byte[0];
        private int start;
        private int length;
        private @Nullable String decoded;
        private long stepsLeft = SearchSteps.allowed(0);

        Subject(int stepsPerRead) {
            this.stepsPerRead = stepsPerRead;
        }

        void load(Text text) {
            bytes = text.bytes;
            start = text.start;
            decoded = text.isAscii() ? null : text.toString();
            length = decoded == null ? text.length() : decoded.length();
            stepsLeft = SearchSteps.allowed(text.length());
        }

        private void step() {
            stepsLeft -= stepsPerRead;
            if (stepsLeft < 0) {
                throw new BadValueException(
                        "the regular expression takes too many steps; anchor it with ^, and avoid a repeat inside a repeat");
            }
        }

        @Override
        public int length() {
            step();
            return length;
        }

        @Override
        public char charAt(int index) {
            step();
            return decoded == null ? (char) bytes[start + index] : decoded.charAt(index);
        }

        @Override
        public CharSequence subSequence(int from, int to) {
            return decoded == null ? new String(bytes, start + from, to - from, UTF_8) : decoded.substring(from, to);
        }

        @Override
        public String toString() {
            return subSequence(0, length).toString();
        }
    }
}
