package io.pumphouse.model;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.BitSet;
import java.util.Collection;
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

    /** Of a list of addresses they quote one, or its host. A host with no dot is too often a common word. */
    private static final Pattern ADDRESS = Pattern.compile("(?<![\\w.-])((?:([\\w-]++\\.[\\w.-]++)|[\\w-]++):\\d++)");

    /** A web server quotes what it was asked for: the path, which is a webhook's secret, or a key in the query. */
    private static final Pattern WEB_PATH = Pattern.compile("^\\s*(?i:http|ws)s?://[^/?#]*+(/[^?#\\s]+)");

    private static final Pattern QUERY_KEY = Pattern.compile("[?&][\\w.-]{0,40}(?i:key|sig|signature)=([^\\s;&#]+)");

    private final List<String> secrets;

    public SecretMask(Collection<String> values) {
        secrets = values.stream()
                .flatMap(SecretMask::spellings)
                .flatMap(spelling -> Stream.of(spelling, inJson(spelling)))
                .filter(spelling -> spelling.length() >= SHORTEST)
                .distinct()
                .toList();
    }

    private static Stream<String> spellings(String value) {
        Stream<String> parts = Stream.of(PARTS, ADDRESS, WEB_PATH, QUERY_KEY)
                .flatMap(pattern -> pattern.matcher(value).results())
                .flatMap(match -> IntStream.rangeClosed(1, match.groupCount())
                        .mapToObj(match::group)
                        .filter(Objects::nonNull));
        return Stream.concat(
                Stream.concat(Stream.of(value.strip()), value.lines().map(String::strip)), parts);
    }

    /** As a client that logs a request, or a server's answer, quotes it. */
    private static String inJson(String spelling) {
        return new String(JsonStringEncoder.getInstance().quoteAsString(spelling));
    }

    public String apply(String text) {
        // All are found before any is replaced, or one that overlaps another would be left half shown.
        BitSet hidden = new BitSet();
        for (String secret : secrets) {
            for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length())) {
                hidden.set(at, at + secret.length());
            }
        }
        StringBuilder masked = new StringBuilder();
        int shown = 0;
        for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
            masked.append(text, shown, at).append(HIDDEN);
            shown = hidden.nextClearBit(at);
        }
        return masked.append(text, shown, text.length()).toString();
    }
}
