package io.pumphouse.conformance;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** @param values one for each {@link RandomColumn}, and null for NULL */
record RandomRow(int id, long millis, List<String> values) {
    static final String COLUMNS = Stream.of(RandomColumn.values())
            .map(column -> column.sqlName() + " " + column.type)
            .collect(joining(", ", "id INTEGER, ", ""));

    /** In the order of arrival, which is not quite that of their times. Those cross 1970, and some are equal. */
    static List<RandomRow> some(Random random) {
        List<RandomRow> rows = new ArrayList<>();
        long front = -20_000;
        for (int id = 0; id < 40; id++) {
            front += random.nextInt(12) == 0 ? 15_000 : 500L * random.nextInt(4);
            long millis = front - 500L * random.nextInt(6) + (random.nextInt(5) == 0 ? random.nextInt(-1, 2) : 0);
            rows.add(new RandomRow(
                    id,
                    millis,
                    Stream.of(RandomColumn.values())
                            .map(column -> column.value(random))
                            .toList()));
        }
        return rows;
    }

    /** As a script writes it, after its ROWTIME. */
    String text() {
        return values.stream()
                .map(value -> Objects.requireNonNullElse(value, "NULL"))
                .collect(joining("|", Instant.ofEpochMilli(millis) + "|" + id + "|", ""));
    }
}
