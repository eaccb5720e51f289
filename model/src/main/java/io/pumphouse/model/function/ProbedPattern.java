package io.pumphouse.model.function;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Compiles a regular expression so that a match cannot go on for long without touching its text, which can then count the
 * steps. Java's engine reads no character while it tries the ways of matching nothing, and those can be exponentially
 * many. So each place where a choice could match nothing gets an empty lookahead: with transparent bounds, that asks the
 * text for its length.
 */
public final class ProbedPattern {
    private static final int CLASS_CHARACTERS_PER_STEP = 32;
    private static final String PROBE = "(?=)";
    private static final String ESCAPE = "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPxN]\\{[^}]*}|\\\\c.|\\\\.";
    private static final Pattern TOKEN = Pattern.compile(
            "(?<empty>[$^]|\\\\b\\{g}|\\\\[bBAGZz]|\\\\[1-9]\\d*|\\\\k<\\w+>)"
                    + "|(?<repeat>(?:[?*+]|\\{[\\d,]*})[?+]?)"
                    + "|(?<flags>\\(\\?[a-zA-Z-]*[:)])"
                    + "|\\(\\?<?[=!>]|\\(\\?<\\w+>|\\[\\^?]?|" + ESCAPE + "|.",
            Pattern.DOTALL);
    private static final Pattern TOKEN_IN_CLASS = Pattern.compile("\\[\\^?]?|" + ESCAPE + "|.", Pattern.DOTALL);

    private ProbedPattern() {}

    static Pattern compile(String regex) {
        try {
            return Pattern.compile(probed(Pattern.compile(regex).pattern()));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "not a valid regular expression: " + e.getDescription()
                            + (e.getIndex() < 0 ? "" : " near character " + (e.getIndex() + 1)),
                    e);
        }
    }

    /** The steps that reading one character counts for. The engine tries the members of a class one by one. */
    public static int stepsPerRead(Pattern pattern) {
        String regex = pattern.pattern();
        Matcher token = TOKEN.matcher(regex);
        int longestClass = 0;
        int at = 0;
        while (token.find(at)) {
            boolean isClass = token.group().startsWith("[");
            at = isClass ? classEnd(regex, token.end()) : token.end();
            longestClass = Math.max(longestClass, isClass ? at - token.start() : 0);
        }
        return 1 + longestClass / CLASS_CHARACTERS_PER_STEP;
    }

    private static String probed(String regex) {
        StringBuilder out = new StringBuilder();
        Matcher token = TOKEN.matcher(regex);
        boolean afterAtom = false;
        int at = 0;
        while (token.find(at)) {
            String text = token.group();
            at = text.startsWith("[") ? classEnd(regex, token.end()) : token.end();
            if (token.group("flags") != null && text.matches("[^-]*x.*")) {
                throw new IllegalArgumentException(
                        "the flag x is not supported; write the regular expression without comments and blanks");
            }
            if (token.group("empty") != null) {
                boolean repeated = regex.startsWith("\\Q\\E", at)
                        || (at < regex.length() && "?*+{".indexOf(regex.charAt(at)) >= 0);
                out.append(repeated ? "(?:" + text + PROBE + ")" : text);
            } else {
                boolean repeatsNothing = token.group("repeat") != null && !afterAtom;
                out.append(repeatsNothing || text.equals("|") || text.equals(")") ? PROBE : "");
                out.append(regex, token.start(), at);
            }
            if (!text.equals("\\Q\\E")) {
                afterAtom = token.group("repeat") == null && !text.startsWith("(") && !text.equals("|");
            }
        }
        return out.toString();
    }

    private static int classEnd(String regex, int from) {
        Matcher token = TOKEN_IN_CLASS.matcher(regex);
        int at = from;
        for (int depth = 1; depth > 0 && token.find(at); at = token.end()) {
            if (token.group().startsWith("[")) {
                depth++;
            } else if (token.group().equals("]")) {
                depth--;
            }
        }
        return at;
    }
}
