package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.step.Pausing;
import io.pumphouse.engine.step.Receiver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds each kind of window against a model that looks at every row again for each result. */
class WindowModelTest {
    private static final int LATENESS = 8;
    private static final List<String> CALLS = List.of(
            "COUNT(*)",
            "SUM(v)",
            "MIN(v)",
            "MAX(v)",
            "COUNT(DISTINCT v)",
            "SUM(DISTINCT v)",
            "FIRST_VALUE(v)",
            "LAST_VALUE(v)",
            "LISTAGG(v)");

    private record Row(long second, String key, Integer value) {}

    private static String results(List<Row> rows) {
        List<Integer> values =
                rows.stream().map(Row::value).filter(Objects::nonNull).toList();
        return Stream.of(
                        rows.size(),
                        values.stream().reduce(Integer::sum).orElse(null),
                        values.stream().reduce(Integer::min).orElse(null),
                        values.stream().reduce(Integer::max).orElse(null),
                        Set.copyOf(values).size(),
                        values.stream().distinct().reduce(Integer::sum).orElse(null),
                        rows.isEmpty() ? null : rows.get(0).value(),
                        rows.isEmpty() ? null : rows.get(rows.size() - 1).value(),
                        values.stream()
                                .map(String::valueOf)
                                .reduce((a, b) -> a + "," + b)
                                .orElse(null))
                .map(value -> Objects.toString(value, "NULL"))
                .collect(Collectors.joining(" | "));
    }

    private static List<Row> rows(Random random) {
        List<Row> rows = new ArrayList<>();
        long second = -100;
        for (int i = 0; i < 150; i++) {
            second += random.nextInt(25) == 0 ? random.nextInt(60) : random.nextInt(3);
            rows.add(new Row(second, "k" + random.nextInt(3), random.nextInt(6) == 0 ? null : random.nextInt(9)));
        }
        return rows;
    }

    private static Collection<List<Row>> byKey(List<Row> rows) {
        return rows.stream().collect(Collectors.groupingBy(Row::key)).values();
    }

    private static String seconds(long count) {
        return "INTERVAL '" + count + "' SECOND";
    }

    /** The last aggregate sums fractions, which the model leaves out: it must only be the same in both runs. */
    private static Session pump(String over, String clause) {
        String calls = Stream.concat(CALLS.stream(), Stream.of("SUM(v * 0.1e0)"))
                .map(call -> call + over)
                .collect(Collectors.joining(", "));
        return new Session()
                .stream("s", "ts TIMESTAMP, k VARCHAR, v INT").stream(
                                "t",
                                "z BIGINT, k VARCHAR, a INT, b INT, c INT, d INT, e INT, f INT, g INT, h INT, i VARCHAR, j DOUBLE")
                        .pump("INSERT INTO t SELECT STREAM UNIX_TIMESTAMP(ROWTIME) / 1000, k, " + calls + " FROM s "
                                + clause);
    }

    /** Feeds the rows out of order, calmly, with restarts and evictions, and with no room to close windows in. */
    private static void check(Supplier<Session> pump, List<Row> rows, Random random, List<String> expected) {
        Map<Long, Long> arrivals = new HashMap<>();
        rows.forEach(row -> arrivals.putIfAbsent(row.second(), row.second() + random.nextInt(LATENESS)));
        Session calm = pump.get();
        Session disturbed = pump.get();
        Session cramped = pump.get();
        for (Row row : rows.stream()
                .sorted(Comparator.comparing(each -> arrivals.get(each.second())))
                .toList()) {
            for (Session session : List.of(calm, disturbed, cramped)) {
                session.watermark((arrivals.get(row.second()) - LATENESS) * 1_000_000);
                session.send(List.of(Instant.ofEpochSecond(row.second()) + "|" + row.key() + "|"
                        + Objects.toString(row.value(), "NULL")));
            }
            if (random.nextInt(3) == 0) {
                if (random.nextInt(10) == 0) {
                    cramped.resume();
                }
                catchUp(cramped);
            }
            switch (random.nextInt(60)) {
                case 0 -> disturbed.resume();
                case 1, 2, 3, 4 -> disturbed.evict();
                case 5, 6, 7, 8, 9, 10, 11, 12 -> disturbed.checkpoint();
                default -> {}
            }
        }
        calm.watermark(Receiver.END_OF_TIME);
        disturbed.watermark(Receiver.END_OF_TIME);
        assertThat(calm.badRows).isEmpty();
        assertThat(calm.output.stream().map(row -> row.substring(0, row.lastIndexOf(" | "))))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(disturbed.output).isEqualTo(calm.output);
        cramped.watermark(Receiver.END_OF_TIME);
        catchUp(cramped);
        assertThat(cramped.output).containsExactlyInAnyOrderElementsOf(calm.output);
        assertThat(cramped.outputWatermark).isEqualTo(Receiver.END_OF_TIME);
    }

    /** Evicts as a host does, until no step is paused. Each pauses whenever it has read a key back. */
    private static void catchUp(Session session) {
        pausing(session).forEach(step -> step.pauseAbove(0));
        session.evict();
        while (isPaused(session)) {
            pausing(session).forEach(Pausing::resume);
            session.evict();
        }
    }

    private static boolean isPaused(Session session) {
        return pausing(session).anyMatch(Pausing::paused);
    }

    private static Stream<Pausing> pausing(Session session) {
        return session.statefulSteps().stream()
                .filter(Pausing.class::isInstance)
                .map(Pausing.class::cast);
    }

    @Property(tries = 30, seed = "4")
    void slidingFrames(@ForAll long seed) {
        Random random = new Random(seed);
        List<Row> rows = rows(random);
        boolean inRows = random.nextBoolean();
        boolean unbounded = random.nextInt(5) == 0;
        int to = random.nextBoolean() ? 0 : random.nextInt(6);
        int from = unbounded ? 100_000 : to + random.nextInt(20);
        List<String> expected = new ArrayList<>();
        for (List<Row> own : byKey(rows)) {
            for (int i = 0; i < own.size(); i++) {
                List<Row> frame = new ArrayList<>();
                for (int earlier = 0; earlier <= i; earlier++) {
                    long back = inRows
                            ? i - earlier
                            : own.get(i).second() - own.get(earlier).second();
                    if (back >= to && back <= from) {
                        frame.add(own.get(earlier));
                    }
                }
                expected.add(own.get(i).second() + " | " + own.get(i).key() + " | " + results(frame));
            }
        }
        // A frame with no start may keep values only within a session, and this one never times out.
        String window = (unbounded ? "SESSION ON k TIMEOUT AFTER INTERVAL '1' DAY" : "k")
                + (inRows ? " ROWS" : " RANGE") + " BETWEEN "
                + (unbounded ? "UNBOUNDED" : inRows ? String.valueOf(from) : seconds(from)) + " PRECEDING AND "
                + (inRows ? String.valueOf(to) : seconds(to)) + " PRECEDING";
        check(() -> pump(" OVER w", "WINDOW w AS (PARTITION BY " + window + ")"), rows, random, expected);
    }

    @Property(tries = 20, seed = "4")
    void hoppingWindows(@ForAll long seed) {
        Random random = new Random(seed);
        List<Row> rows = rows(random);
        int period = 1 + random.nextInt(7);
        int length = period + random.nextInt(25);
        List<String> expected = new ArrayList<>();
        for (List<Row> own : byKey(rows)) {
            for (long start = -200L * period; start <= own.get(own.size() - 1).second(); start += period) {
                long end = start + length;
                List<Row> inside = own.stream()
                        .filter(row -> row.second() >= end - length && row.second() < end)
                        .toList();
                if (!inside.isEmpty()) {
                    expected.add(end + " | " + own.get(0).key() + " | " + results(inside));
                }
            }
        }
        check(
                () -> pump("", "GROUP BY k, HOP(ts, " + seconds(period) + ", " + seconds(length) + ")"),
                rows,
                random,
                expected);
    }

    @Property(tries = 20, seed = "4")
    void sessionsAndStaggeredWindows(@ForAll long seed) {
        Random random = new Random(seed);
        List<Row> rows = rows(random);
        boolean staggered = random.nextBoolean();
        int timeout = 1 + random.nextInt(10);
        List<String> expected = new ArrayList<>();
        for (List<Row> own : byKey(rows)) {
            for (int first = 0, last = 0; last < own.size(); last++) {
                boolean ends = !staggered && Objects.equals(own.get(last).value(), 8);
                long close = ends
                        ? own.get(last).second()
                        : own.get(staggered ? first : last).second() + timeout;
                if (ends || last + 1 == own.size() || own.get(last + 1).second() >= close) {
                    expected.add(close + " | " + own.get(0).key() + " | " + results(own.subList(first, last + 1)));
                    first = last + 1;
                }
            }
        }
        String clause = staggered
                ? "WINDOWED BY STAGGER (PARTITION BY k RANGE " + seconds(timeout) + ")"
                : "GROUP BY SESSION ON k END WHEN v = 8 TIMEOUT AFTER " + seconds(timeout);
        check(() -> pump("", clause), rows, random, expected);
    }

    @Test
    void aFrameIsStoredByChangesAndAnIdleOneIsFreedEvenWhenEvicted() {
        Session session = pump(" OVER w", "WINDOW w AS (PARTITION BY k RANGE INTERVAL '1' HOUR PRECEDING)");
        session.send(IntStream.range(0, 3_000)
                .mapToObj(i -> Instant.ofEpochSecond(i) + "|" + i % 1_000 + "|1")
                .toList());
        session.watermark(3_000_000_000L);
        session.evict();
        MemoryState state = session.state.get("over-1");
        state.writes = 0;
        session.send(List.of(Instant.ofEpochSecond(3_000) + "|7|2"));
        session.checkpoint();
        assertThat(state.writes).as("a header and a chunk").isEqualTo(2);

        session.send(List.of("2026-01-01 00:00:00|new|1"));
        session.watermark(Receiver.END_OF_TIME);
        session.checkpoint();
        assertThat(state.entries.keySet().stream().filter(key -> key.length > 3))
                .as("the header, the chunk and the timer of the new key")
                .hasSize(3);
    }

    @Test
    void aListThatGrowsTooLargeTakesNoMoreRows() {
        Session session = new Session()
                .stream("s", "ts TIMESTAMP, v VARCHAR").stream("t", "n BIGINT, length BIGINT")
                        .pump("INSERT INTO t SELECT STREAM COUNT(*), CHAR_LENGTH(LISTAGG(v, '')) FROM s"
                                + " GROUP BY FLOOR(ts TO DAY)");
        session.send(Collections.nCopies(18, "2026-01-01|" + "x".repeat(1 << 20)));
        session.watermark(Receiver.END_OF_TIME);
        assertThat(session.output).containsExactly("16 | " + (16 << 20));
        assertThat(session.badRows).hasSize(2).allMatch(message -> message.contains("the list takes over 16 MiB"));
    }

    @Test
    void anApproximateCountIsWithinAFewPercent() {
        Session session = new Session()
                .stream("s", "ts TIMESTAMP, v BIGINT").stream("t", "n BIGINT")
                        .pump("INSERT INTO t SELECT STREAM APPROX_COUNT_DISTINCT(v) FROM s"
                                + " GROUP BY HOP(ts, INTERVAL '1' MINUTE, INTERVAL '2' MINUTE)");
        session.send(IntStream.range(0, 40_000)
                .mapToObj(i -> Instant.ofEpochSecond(i % 2 * 60L) + "|" + (i % 2 * 10_000 + i / 2))
                .toList());
        session.restart();
        session.watermark(Receiver.END_OF_TIME);
        assertThat(Long.parseLong(session.output.get(1))).isBetween(29_000L, 31_000L);
    }
}
