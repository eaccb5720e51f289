package io.pumphouse.engine.function;

import io.pumphouse.model.function.SimilarPattern;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.SqlFunction;

/** Functions of Java's regular expressions. */
public final class RegexFunctions {
    private RegexFunctions() {}

    @SqlFunction(
            names = "REGEXP_LIKE",
            description = "Whether it matches somewhere in the text.",
            example = "REGEXP_LIKE('error 42', '\\d+') => TRUE")
    public static boolean contains(Text text, Regex regex) {
        return regex.on(text).find();
    }

    @SqlFunction(
            names = "REGEXP_FULL_MATCH",
            description = "Whether it matches all of the text.",
            example = "REGEXP_FULL_MATCH('error 42', '\\d+') => FALSE")
    public static boolean matches(Text text, Regex regex) {
        return regex.on(text).matches();
    }

    @SqlFunction(
            names = "REGEXP_EXTRACT",
            description = "The first match, or NULL.",
            example = "REGEXP_EXTRACT('error 42', '\\d+') => 42")
    public static void extract(Text result, Text text, Regex regex) {
        extract(result, text, regex, 0);
    }

    @SqlFunction(
            names = "REGEXP_EXTRACT",
            description = "A group of the first match, or NULL.",
            example = "REGEXP_EXTRACT('k=v', '(\\w)=(\\w)', 2) => v")
    public static void extract(Text result, Text text, Regex regex, long group) {
        if (group < 0 || group > regex.groups()) {
            throw new BadValueException("the regular expression has no group " + group);
        }
        if (regex.on(text).find()) {
            regex.group((int) group, result);
        } else {
            result.setNull();
        }
    }

    @SqlFunction(
            names = "REGEXP_COUNT",
            description = "The number of matches.",
            example = "REGEXP_COUNT('a1b22', '\\d+') => 2")
    public static int count(Text text, Regex regex) {
        int count = 0;
        for (regex.on(text); regex.find(); ) {
            count++;
        }
        return count;
    }

    @SqlFunction(
            names = {"REGEX_REPLACE", "REGEXP_REPLACE"},
            description = "Replaces every match. In the replacement, `$1` is a group.",
            example = "REGEX_REPLACE('a=1 b=2', '(\\w)=(\\d)', '$2$1') => 1a 2b")
    public static void replace(Text result, Text text, Regex regex, String replacement) {
        replace(result, text, regex, replacement, 1, 0);
    }

    @SqlFunction(
            names = {"REGEX_REPLACE", "REGEXP_REPLACE"},
            description = "Replaces one match from the start on, both counted from 1. Occurrence 0 is every match.",
            example = "REGEX_REPLACE('a1b2c3d4', '\\d', '#', 3, 2) => a1b2c#d4")
    public static void replace(Text result, Text text, Regex regex, String replacement, long start, long occurrence) {
        if (start < 1 || occurrence < 0) {
            throw new BadValueException("REGEX_REPLACE needs a start of 1 or more, and an occurrence of 0 or more");
        }
        result.view(text.bytes, text.start, text.end);
        if (start > 1 && start > text.characters()) {
            return;
        }
        regex.on(text).skip((int) start - 1);
        // Each group that the replacement names may be as long as the longest.
        long groups = 0;
        for (int at = replacement.indexOf('$'); at >= 0; at = replacement.indexOf('$', at + 1)) {
            groups++;
        }
        StringBuilder out = new StringBuilder();
        for (long seen = 1; (occurrence == 0 || seen <= occurrence) && regex.find(); seen++) {
            if (occurrence == 0 || seen == occurrence) {
                text.checkGrowth(
                        out.length() + replacement.length() + (groups == 0 ? 0 : groups * regex.longestGroup()));
                regex.replace(out, replacement);
            }
        }
        result.set(regex.finish(out));
    }

    @SqlFunction(
            names = "SIMILAR_TO_REGEX",
            description = "The regular expression that a SIMILAR pattern stands for.",
            example = "SIMILAR_TO_REGEX('a_c%', '') => (?s)(a.c.*)")
    public static String similar(String pattern, String escape) {
        try {
            return SimilarPattern.toRegex(pattern, escape);
        } catch (IllegalArgumentException e) {
            throw new BadValueException(String.valueOf(e.getMessage()));
        }
    }
}
