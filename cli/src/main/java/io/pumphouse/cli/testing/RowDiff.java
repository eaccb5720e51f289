package io.pumphouse.cli.testing;

import io.pumphouse.cli.console.Console;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Sets the rows that were expected beside those that came. */
final class RowDiff {
    private static final int MOST_SHOWN = 50;

    private RowDiff() {}

    /** Empty if they agree. Else {@code -} marks a row that is missing, and {@code +} one that was not expected. */
    static List<String> of(List<String> expected, List<String> actual, boolean ordered) {
        List<String> missing = without(expected, actual);
        List<String> extra = without(actual, expected);
        List<String> lines = new ArrayList<>();
        if (!missing.isEmpty() || !extra.isEmpty()) {
            lines.add(String.format(
                    Locale.ROOT,
                    "%,d as expected, %,d missing (-), %,d unexpected (+)",
                    expected.size() - missing.size(),
                    missing.size(),
                    extra.size()));
            lines.addAll(marked("- ", missing));
            lines.addAll(marked("+ ", extra));
        } else if (ordered && !expected.equals(actual)) {
            int first = Arrays.mismatch(expected.toArray(), actual.toArray());
            lines.add("the right rows in another order; row " + (first + 1) + " is the first to differ");
            lines.add("- " + expected.get(first));
            lines.add("+ " + actual.get(first));
        }
        return lines;
    }

    static List<String> marked(String mark, List<String> rows) {
        Stream<String> more = rows.size() > MOST_SHOWN
                ? Stream.of("and " + Console.count(rows.size() - MOST_SHOWN, "other"))
                : Stream.empty();
        return Stream.concat(rows.stream().limit(MOST_SHOWN), more)
                .map(row -> mark + row)
                .toList();
    }

    /** Each of the others takes away one equal row. */
    private static List<String> without(List<String> rows, List<String> others) {
        Map<String, Integer> counts = new HashMap<>();
        others.forEach(row -> counts.merge(row, 1, Integer::sum));
        List<String> left = new ArrayList<>();
        for (String row : rows) {
            if (counts.merge(row, -1, Integer::sum) < 0) {
                left.add(row);
            }
        }
        return left;
    }
}
