package io.pumphouse.importer.script;

import java.util.List;
import java.util.Locale;

/** A word, name, literal or symbol. Two tokens are equal only if they are the same piece of a script. */
public final class Token {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL
    }

    private final Kind kind;
    private final String text;
    private final String value;
    private final String folded;
    private final Gap gap;
    private final Place place;

    /**
     * What lies before a token.
     *
     * @param text blanks and comments
     * @param comments the lines of those comments, without their markers
     */
    public record Gap(String text, List<String> comments) {}

    Token(Kind kind, String text, String value, Gap gap, Place place) {
        this.kind = kind;
        this.text = text;
        this.value = value;
        this.folded = kind == Kind.WORD ? value.toUpperCase(Locale.ROOT) : value;
        this.gap = gap;
        this.place = place;
    }

    public Kind kind() {
        return kind;
    }

    /** As it is written in SQL. */
    public String text() {
        return text;
    }

    /** Without quotes or escapes. */
    public String value() {
        return value;
    }

    /** As the old systems stored it: in upper case unless it is quoted. */
    public String name() {
        return folded;
    }

    /** A word in upper case or a symbol; empty for the rest, so that a quoted name is never a keyword. */
    public String keyword() {
        return kind == Kind.WORD || kind == Kind.SYMBOL ? folded : "";
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    public Gap gap() {
        return gap;
    }

    public Place place() {
        return place;
    }

    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
