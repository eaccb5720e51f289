package io.pumphouse.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes secret values out of text that is about to be shown or logged. */
public final class SecretMask {
    public static final String HIDDEN = "***";
    public static final SecretMask NONE = new SecretMask(List.of());

    /** Hiding every "1" or "on" would garble a message and reveal the value by its gaps. */
    private static final int SHORTEST = 4;

    /** Clients quote a part of a value too: the password of a URL, or a quoted word of a JAAS line. */
    private static final Pattern PARTS = Pattern.compile(
            "://[^/:@]*:([^@]+)@|(?i:password|secret|token)\\w*\\s*=\\s*(?:\"([^\"]+)\"|'([^']+)'|([^\\s;&]+))");

    private final List<String> secrets;

    public SecretMask(Collection<String> values) {
        secrets = values.stream()
                .flatMap(SecretMask::spellings)
                .filter(spelling -> spelling.length() >= SHORTEST)
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    private static Stream<String> spellings(String value) {
        Stream<String> parts = PARTS.matcher(value)
                .results()
                .flatMap(match -> IntStream.rangeClosed(1, match.groupCount())
                        .mapToObj(match::group)
                        .filter(Objects::nonNull));
        return Stream.concat(
                Stream.concat(Stream.of(value.strip()), value.lines().map(String::strip)), parts);
    }

    public String apply(String text) {
        String masked = text;
        for (String secret : secrets) {
            masked = masked.replace(secret, HIDDEN);
        }
        return masked;
    }
}
