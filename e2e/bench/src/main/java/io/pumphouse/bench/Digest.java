package io.pumphouse.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An output in three numbers that depend neither on the order of its rows nor on how numbers and times are spelled.
 *
 * @param sum of the last column
 */
record Digest(long count, BigDecimal sum, long hash) {
    static final Digest EMPTY = new Digest(0, BigDecimal.ZERO, 0);

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(E[-+]?\\d+)?");
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[ T][\\d:.]+Z?");

    Digest plus(List<String> row) {
        String text = row.stream().map(Digest::canonical).collect(Collectors.joining("\0"));
        return new Digest(
                count + 1,
                sum.add(new BigDecimal(row.get(row.size() - 1))).stripTrailingZeros(),
                hash + UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits());
    }

    private static String canonical(String value) {
        if (NUMBER.matcher(value).matches()) {
            return new BigDecimal(value).stripTrailingZeros().toPlainString();
        }
        if (TIME.matcher(value).matches()) {
            return LocalDateTime.parse(value.replace(' ', 'T').replace("Z", "")).toString();
        }
        return value;
    }

    @Override
    public String toString() {
        return count + " rows, sum " + sum.toPlainString() + ", hash " + Long.toHexString(hash);
    }
}
