package io.pumphouse.model.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Translates the patterns of SIMILAR TO and SUBSTRING ... SIMILAR. */
public final class SimilarPattern {
    private static final Map<String, String> NAMED_CLASSES = Map.of(
            "[:ALPHA:]", "\\p{Alpha}",
            "[:UPPER:]", "\\p{Upper}",
            "[:LOWER:]", "\\p{Lower}",
            "[:DIGIT:]", "\\d",
            "[:ALNUM:]", "\\p{Alnum}",
            "[:SPACE:]", " ",
            "[:WHITESPACE:]", "\\s");

    private static final Pattern STARTS_WITH_ANY_RUN = Pattern.compile("\\.\\*(?![*+?{])[^|]*");

    private final List<StringBuilder> parts = new ArrayList<>(List.of(new StringBuilder()));
    private final PrimitiveIterator.OfInt characters;
    private final int escape;

    private SimilarPattern(String pattern, String escape) {
        if (escape.codePoints().count() > 1) {
            throw new IllegalArgumentException("ESCAPE must be one character");
        }
        this.characters = pattern.codePoints().iterator();
        this.escape = escape.isEmpty() ? -1 : escape.codePointAt(0);
    }

    /**
     * A regular expression whose one group is what lies between the two escaped double quotes, or else everything.
     *
     * @param escape empty for none
     */
    public static String toRegex(String pattern, String escape) {
        List<StringBuilder> parts = new SimilarPattern(pattern, escape).translate();
        if (parts.size() != 1 && parts.size() != 3) {
            throw new IllegalArgumentException("a SIMILAR pattern marks its result with two escaped double quotes");
        }
        // A search that fails after a leading % would fail again from each later place.
        StringBuilder first =
                parts.stream().filter(part -> !part.isEmpty()).findFirst().orElse(parts.get(0));
        String start = STARTS_WITH_ANY_RUN.matcher(first).matches() ? "(?s)^" : "(?s)";
        // What comes before the result takes as little as it can.
        return parts.size() == 1
                ? start + "(" + parts.get(0) + ")"
                : start + "(?:" + parts.get(0).toString().replace(".*", ".*?") + ")(" + parts.get(1) + ")(?:"
                        + parts.get(2) + ")";
    }

    private List<StringBuilder> translate() {
        while (characters.hasNext()) {
            StringBuilder out = parts.get(parts.size() - 1);
            int next = characters.nextInt();
            if (next == escape) {
                int escaped = following();
                if (escaped == '"') {
                    parts.add(new StringBuilder());
                } else {
                    out.append(literal(escaped));
                }
            } else {
                out.append(
                        switch (next) {
                            case '%' -> ".*";
                            case '_' -> ".";
                            case '(' -> "(?:";
                            case '[' -> characterClass();
                            case ')', '|', '*', '+', '?', '{', '}', ',' -> Character.toString(next);
                            default -> literal(next);
                        });
            }
        }
        return parts;
    }

    private String characterClass() {
        StringBuilder members = new StringBuilder();
        String closing = "]";
        for (int next = following(); next != ']'; next = following()) {
            if (next == escape) {
                members.append(literal(following()));
            } else if (next == '[') {
                members.append(namedClass());
            } else if (next == '^' && !members.isEmpty() && closing.length() == 1) {
                members.append("&&[^");
                closing = "]]";
            } else {
                members.append(next == '-' || next == '^' ? Character.toString(next) : literal(next));
            }
        }
        return "[" + members + closing;
    }

    private String namedClass() {
        StringBuilder name = new StringBuilder("[");
        while (name.charAt(name.length() - 1) != ']') {
            name.appendCodePoint(following());
        }
        String members = NAMED_CLASSES.get(name.toString().toUpperCase(Locale.ROOT));
        if (members == null) {
            throw new IllegalArgumentException(
                    "the classes of a SIMILAR pattern are " + String.join(", ", new TreeSet<>(NAMED_CLASSES.keySet())));
        }
        return members;
    }

    private int following() {
        if (!characters.hasNext()) {
            throw new IllegalArgumentException("the SIMILAR pattern ends inside [...] or after its escape");
        }
        return characters.nextInt();
    }

    private static String literal(int character) {
        return Character.isLetterOrDigit(character)
                ? Character.toString(character)
                : "\\x{" + Integer.toHexString(character) + "}";
    }
}
