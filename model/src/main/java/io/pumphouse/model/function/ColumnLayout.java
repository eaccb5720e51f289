package io.pumphouse.model.function;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns that a log parser is given, such as {@code id TYPE INT NOT NULL START 0 FOR 4, name TYPE VARCHAR(8)}. */
public record ColumnLayout(List<Entry> entries) {
    private static final Pattern ENTRY = Pattern.compile(
            "\\s*+(?<name>\"[^\"]++\"|\\w++)\\s++(?:TYPE\\s++)?+"
                    + "(?<type>\\w++(?:\\s++(?:PRECISION|VARYING))?+(?:\\s*+\\([\\d\\s,]++\\))?+)"
                    + "(?:\\s++(?:'(?<quoted>(?:[^']++|'')*+)'|(?!(?:NOT|NULL|START)\\b)(?<bare>[^,\\s][^,]*?)))?"
                    + "(?:\\s++(?<required>NOT\\s++)?NULL)?"
                    + "(?:\\s++START\\s++(?<start>\\d{1,9})(?:\\s++FOR\\s++(?<length>\\d{1,9}))?)?"
                    + "(?:\\s++(?<requiredAfter>NOT\\s++NULL))?\\s*+(?:,|\\z)",
            Pattern.CASE_INSENSITIVE);

    /**
     * One column.
     *
     * @param start from 0, or -1 if none is given
     * @param length -1 if none is given
     */
    public record Entry(
            String name, String type, @Nullable DateLetters format, boolean nullable, int start, int length) {}

    static ColumnLayout parse(String text) {
        List<Entry> entries = new ArrayList<>();
        Matcher entry = ENTRY.matcher(text);
        int at = 0;
        do {
            if (!entry.region(at, text.length()).lookingAt()) {
                throw new IllegalArgumentException("column " + (entries.size() + 1)
                        + " must have the form name TYPE type ['date format'] [NOT NULL] [START n [FOR n]]");
            }
            String format = entry.group("quoted") == null
                    ? entry.group("bare")
                    : entry.group("quoted").replace("''", "'");
            entries.add(new Entry(
                    entry.group("name").replace("\"", ""),
                    entry.group("type"),
                    format == null ? null : new DateLetters(format),
                    entry.group("required") == null && entry.group("requiredAfter") == null,
                    number(entry.group("start")),
                    number(entry.group("length"))));
            at = entry.end();
        } while (at < text.length());
        return new ColumnLayout(List.copyOf(entries));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? -1 : Integer.parseInt(digits);
    }
}
