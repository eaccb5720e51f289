package io.pumphouse.bench;

import java.math.BigDecimal;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/**
 * An output in three numbers that depend neither on the order of its rows nor on how numbers and times are spelled.
 *
 * @param sum of the numbers in the last column
 */
record Digest(long count, BigDecimal sum, long hash) {
    static final Digest EMPTY = new Digest(0, BigDecimal.ZERO, 0);

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(E[-+]?\\d+)?");
    private static final int SECONDS_END = "2026-01-01 00:00:00".length();

    Digest plus(List<String> row) {
        long rowHash = 0;
        for (String value : row) {
            // The generator serves as a mixer, so that no other rows sum to the same.
            rowHash = new SplittableRandom(rowHash + canonical(value).hashCode()).nextLong();
        }
        String last = row.get(row.size() - 1);
        BigDecimal total = isNumber(last) ? sum.add(new BigDecimal(last)).stripTrailingZeros() : sum;
        return new Digest(count + 1, total, hash + rowHash);
    }

    private static boolean isNumber(String value) {
        return !value.isEmpty()
                && value.charAt(0) <= '9'
                && NUMBER.matcher(value).matches();
    }

    private static String canonical(String value) {
        if (value.length() >= SECONDS_END && value.charAt(4) == '-' && value.charAt(13) == ':') {
            int end = value.length();
            while (end > SECONDS_END && "Z0.".indexOf(value.charAt(end - 1)) >= 0) {
                end--;
            }
            return value.substring(0, end).replace('T', ' ');
        }
        return (value.contains(".") || value.contains("E")) && isNumber(value)
                ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                : value;
    }

    @Override
    public String toString() {
        return count + " rows, sum " + sum.toPlainString() + ", hash " + Long.toHexString(hash);
    }
}
