package io.pumphouse.model.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The way to one value of a JSON document. */
public record JsonPath(List<Step> steps) {
    private static final Pattern ROOT = Pattern.compile("\\s*(?:(?i:lax|strict)\\s+)?\\$");
    private static final Pattern STEP = Pattern.compile(
            "\\.\"([^\"]*)\"|\\.([^.\\[\\]*()\"?\\s]+)|\\['([^']*)']|\\[\"([^\"]*)\"]|\\[(?<index>\\d{1,9})]");

    /** A member's name, or else an element's place from 0. */
    public record Step(@Nullable String member, int index) {}

    static JsonPath parse(String path) {
        String text = path.stripTrailing();
        Matcher token = ROOT.matcher(text);
        List<Step> steps = new ArrayList<>();
        boolean valid = token.lookingAt();
        while (valid && token.end() < text.length()) {
            valid = token.region(token.end(), text.length()).usePattern(STEP).lookingAt();
            if (valid) {
                steps.add(step(token));
            }
        }
        if (!valid) {
            throw new IllegalArgumentException(
                    "not a valid JSON path; write one such as $.items[0].price or $['unit price'], with no wildcard or filter");
        }
        return new JsonPath(List.copyOf(steps));
    }

    private static Step step(Matcher token) {
        return token.group("index") != null
                ? new Step(null, Integer.parseInt(token.group("index")))
                : new Step(
                        IntStream.rangeClosed(1, token.groupCount())
                                .mapToObj(token::group)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElseThrow(),
                        0);
    }
}
