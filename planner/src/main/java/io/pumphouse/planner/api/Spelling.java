package io.pumphouse.planner.api;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a user may have meant to type. */
public final class Spelling {
    private Spelling() {}

    /** Such as "; did you mean TOPIC?", if a candidate is close. */
    public static Optional<String> hint(String typed, Stream<String> candidates) {
        return nearest(typed, candidates).map(nearest -> "; did you mean " + nearest + "?");
    }

    public static Optional<String> nearest(String typed, Stream<String> candidates) {
        String wanted = fold(typed);
        LevenshteinDistance distance = new LevenshteinDistance(Math.min(4, Math.max(2, wanted.length() / 3)));
        return candidates
                .map(candidate -> Map.entry(candidate, distance.apply(wanted, fold(candidate))))
                .filter(scored -> scored.getValue() >= 0 && scored.getValue() < wanted.length())
                .min(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey);
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(".", "");
    }
}
