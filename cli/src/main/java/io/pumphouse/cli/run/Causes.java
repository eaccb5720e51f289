package io.pumphouse.cli.run;

import io.pumphouse.cli.console.Console;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.DeadLetter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The causes of many dead letters in a few lines: those that differ only in their values count as one. */
final class Causes {
    private static final int MOST_READ = 10_000;
    private static final int MOST_SHOWN = 10;
    private static final Pattern VALUES = Pattern.compile("'[^']*'|\"[^\"]*\"|\\d+");

    private Causes() {}

    static List<String> of(StoredRuntime stored, MemberId member, long afterId, long total) {
        Map<String, String> examples = new LinkedHashMap<>();
        Map<String, Long> counts = new HashMap<>();
        long read = 0;
        List<DeadLetter> page = stored.deadLetters(member, afterId);
        while (!page.isEmpty() && read < MOST_READ) {
            for (DeadLetter letter : page) {
                String cause = letter.cause() + VALUES.matcher(letter.message()).replaceAll("");
                examples.putIfAbsent(cause, letter.origin() + ": " + letter.message());
                counts.merge(cause, 1L, Long::sum);
            }
            read += page.size();
            page = stored.deadLetters(member, page.get(page.size() - 1).id());
        }
        List<String> lines = new ArrayList<>();
        long untold = total;
        for (String cause : examples.keySet().stream()
                .sorted(Comparator.comparingLong(cause -> -counts.getOrDefault(cause, 0L)))
                .limit(MOST_SHOWN)
                .toList()) {
            long count = counts.getOrDefault(cause, 0L);
            lines.add(examples.get(cause)
                    + (count == 1 ? "" : " (and " + Console.count(count - 1, "other") + " like it)"));
            untold -= count;
        }
        if (untold > 0) {
            lines.add("and " + Console.count(untold, "more dead letter"));
        }
        return lines;
    }
}
