package io.pumphouse.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What kubectl makes of a scalar with no quotes. It follows neither YAML 1.1 nor 1.2: {@code no} is false and {@code 010}
 * is 8, but {@code 1:30} and dates are text.
 */
final class PlainScalar {
    private static final Set<String> NULL = Set.of("", "~", "null", "Null", "NULL");
    private static final Set<String> TRUE =
            Set.of("y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE");
    private static final Set<String> FALSE =
            Set.of("n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE");
    private static final Pattern INTEGER = Pattern.compile(
            "([-+]?)(?:0x([\\da-f]{1,16})|0o?([0-7]{1,22})|0b([01]{1,64})|(\\d{1,19}))", Pattern.CASE_INSENSITIVE);
    private static final List<Integer> RADIX_OF_GROUP = List.of(0, 0, 16, 8, 2, 10);
    private static final Pattern FLOAT = Pattern.compile("[-+]?(?:\\.\\d++|\\d++(?:\\.\\d*+)?)(?:[eE][-+]?\\d++)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN)");

    /** JSON as Go writes it has an exponent from here on. */
    private static final double LARGEST_PLAIN = 1e21;

    private PlainScalar() {}

    static boolean isNull(String text) {
        return NULL.contains(text);
    }

    /** Empty for infinity and NaN, which kubectl refuses. */
    static Optional<JsonNode> resolve(String text) {
        if (isNull(text)) {
            return Optional.of(NullNode.getInstance());
        }
        if (TRUE.contains(text) || FALSE.contains(text)) {
            return Optional.of(BooleanNode.valueOf(TRUE.contains(text)));
        }
        if (NOT_FINITE.matcher(text).matches()) {
            return Optional.empty();
        }
        String digits = text.startsWith("_") ? text : text.replace("_", "");
        return integer(digits).or(() -> floating(digits)).or(() -> Optional.of(TextNode.valueOf(text)));
    }

    private static Optional<JsonNode> integer(String digits) {
        Matcher match = INTEGER.matcher(digits);
        if (!match.matches()) {
            return Optional.empty();
        }
        int group = IntStream.range(2, RADIX_OF_GROUP.size())
                .filter(candidate -> match.group(candidate) != null)
                .findFirst()
                .orElseThrow();
        BigInteger value = new BigInteger(match.group(1) + match.group(group), RADIX_OF_GROUP.get(group));
        return Optional.of(
                value.bitLength() < Long.SIZE ? LongNode.valueOf(value.longValue()) : number(value.doubleValue()));
    }

    private static Optional<JsonNode> floating(String digits) {
        return Optional.of(digits)
                .filter(FLOAT.asMatchPredicate())
                .map(Double::parseDouble)
                .filter(Double::isFinite)
                .map(PlainScalar::number);
    }

    private static JsonNode number(double value) {
        if (value != Math.rint(value) || Math.abs(value) >= LARGEST_PLAIN) {
            return DoubleNode.valueOf(value);
        }
        BigInteger whole = BigDecimal.valueOf(value).toBigInteger();
        return whole.bitLength() < Long.SIZE ? LongNode.valueOf(whole.longValue()) : BigIntegerNode.valueOf(whole);
    }
}
