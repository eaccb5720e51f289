package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.step.Receiver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs seeded joins through restarts, evictions and uneven watermarks, and compares them with loops over all pairs. */
class JoinModelTest {
    private static final int LATENESS = 4;
    private static final List<String> KINDS = List.of("INNER", "LEFT", "RIGHT", "FULL");

    private record Row(int id, int time, Integer key) {
        String text() {
            return Instant.ofEpochSecond(time) + "|" + id + "|" + (key == null ? "NULL" : key);
        }
    }

    /** RANGE when {@code rows} is 0. Times are in seconds, and a timeout of 0 is none. */
    private record Frame(int preceding, int following, int rows, boolean byKey, int timeout) {
        static Frame range(int preceding, int following) {
            return new Frame(preceding, following, 0, false, 0);
        }

        String sql() {
            if (rows == 0) {
                return "RANGE BETWEEN %s PRECEDING AND %s FOLLOWING".formatted(seconds(preceding), seconds(following));
            }
            String partition =
                    timeout > 0 ? "PARTITION BY SESSION ON k TIMEOUT AFTER " + seconds(timeout) : "PARTITION BY k";
            return (byKey ? partition : "") + " ROWS " + (rows - 1) + " PRECEDING";
        }

        private static String seconds(int count) {
            return "INTERVAL '" + count + "' SECOND(6)";
        }
    }

    @Test
    void rangeJoinsAgreeWithAllPairs() {
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            Frame left = Frame.range(random.nextInt(3) * random.nextInt(9), random.nextInt(4) == 0 ? 5 : 0);
            Frame right = Frame.range(random.nextInt(3) * random.nextInt(9), random.nextInt(4) == 0 ? 3 : 0);
            new Trial(seed, left, right, 60, 4, 6).check();
        }
    }

    @Test
    void joinsThatCountRowsAgreeWithAllPairs() {
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            random.nextInt();
            boolean byKey = random.nextBoolean();
            Frame counted = new Frame(0, 0, 1 + random.nextInt(3), byKey, byKey ? 5 * random.nextInt(3) : 0);
            Frame other = random.nextInt(3) == 0
                    ? new Frame(0, 0, 2, random.nextBoolean(), 0)
                    : Frame.range(random.nextInt(6), 0);
            boolean onLeft = random.nextBoolean();
            new Trial(seed, onLeft ? counted : other, onLeft ? other : counted, 60, 4, 6).check();
        }
    }

    @Test
    void aLongJoinAgreesAcrossManySegments() {
        new Trial(3, Frame.range(20_000, 0), Frame.range(50, 0), 40_000, 20_000, 1_500).check();
    }

    @Test
    void aCheckpointWritesOnlyNewRowsAndExpiryLeavesNone() {
        Session session = session("INNER", Frame.range(10_000, 0), Frame.range(0, 0));
        session.send(
                "a",
                IntStream.range(0, 5_000).mapToObj(i -> new Row(i, i, i).text()).toList());
        session.checkpoint();
        MemoryState state = session.state.get("join-1");
        state.writes = 0;
        session.send("a", List.of(new Row(5_000, 7, 7).text()));
        session.checkpoint();
        assertThat(state.writes).isEqualTo(1);

        session.evict();
        assertThat(state.entries).hasSizeGreaterThan(10_000);
        session.watermark(20_000_000_000L);
        session.checkpoint();
        assertThat(state.entries.keySet()).as("only the marks").allMatch(key -> key.length == 4);
    }

    @Test
    void aJoinRestoresNoMoreThanFitsAndStillFindsTheRest() {
        Session session = session("INNER", Frame.range(10_000, 0), Frame.range(0, 0));
        session.send(
                "a",
                IntStream.range(0, 5_000)
                        .mapToObj(i -> new Row(5 * i, i, i).text())
                        .toList());
        long[] room = {100_000};
        session.admitsRestored = bytes -> (room[0] -= bytes) >= 0;
        session.restart();
        assertThat(session.statefulSteps().iterator().next().heapBytes()).isBetween(50_000L, 200_000L);

        session.send(
                "b",
                IntStream.range(0, 5_000)
                        .mapToObj(i -> new Row(1, 5_000, i).text())
                        .toList());
        assertThat(session.output).hasSize(5_000);
    }

    private static Session session(String kind, Frame left, Frame right) {
        return new Session()
                .stream("a", "ts TIMESTAMP, id INT, k INT").stream("b", "ts TIMESTAMP, id INT, k BIGINT").stream(
                                "o", "stamp BIGINT, a INT, b INT")
                        .pump(
                                "INSERT INTO o SELECT STREAM UNIX_TIMESTAMP(ROWTIME) / 1000, a.id, b.id FROM a OVER (%s) %s JOIN b OVER (%s)"
                                                .formatted(left.sql(), kind, right.sql())
                                        + " ON a.k = b.k AND MOD(a.id + b.id, 5) <> 0");
    }

    private static final class Trial {
        private final Random random;
        private final String kind;
        private final List<Frame> frames;
        private final List<List<Row>> sides;
        private final int largestBatch;
        private final int end;
        private final String description;

        Trial(int seed, Frame left, Frame right, int rows, int keys, int largestBatch) {
            this.largestBatch = largestBatch;
            random = new Random(seed * 7919L);
            kind = KINDS.get(seed % KINDS.size());
            frames = List.of(left, right);
            sides = List.of(rows(rows, keys), rows(rows, keys));
            end = rows + 100_000;
            description = "seed " + seed + ": " + left.sql() + " " + kind + " " + right.sql();
        }

        /** In order of arrival, which is within the lateness of that of time. */
        private List<Row> rows(int count, int keys) {
            return IntStream.range(0, count)
                    .mapToObj(id -> new Row(
                            id,
                            id + random.nextInt(LATENESS + 1),
                            random.nextInt(10) == 0 ? null : Integer.valueOf(random.nextInt(keys))))
                    .toList();
        }

        void check() {
            Session session = session(kind, frames.get(0), frames.get(1));
            Random room = new Random(description.hashCode());
            session.admitsRestored = bytes -> room.nextInt(4) > 0;
            int[] sent = new int[2];
            int size = sides.get(0).size();
            while (sent[0] < size || sent[1] < size) {
                int side = random.nextInt(2);
                String stream = side == 0 ? "a" : "b";
                int to = Math.min(size, sent[side] + 1 + random.nextInt(largestBatch));
                List<String> rows = sides.get(side).subList(sent[side], to).stream()
                        .map(Row::text)
                        .toList();
                sent[side] = to;
                neverLate(session, () -> session.send(stream, rows));
                neverLate(session, () -> session.watermark(stream, to * 1_000_000L));
                switch (random.nextInt(largestBatch > 100 ? 40 : 12)) {
                    case 0 -> session.evict();
                    case 1, 2 -> session.restart();
                    case 3, 4, 5 -> session.checkpoint();
                    default -> {}
                }
            }
            neverLate(session, () -> session.watermark(end * 1_000_000L));
            neverLate(session, () -> session.watermark(Receiver.END_OF_TIME));
            assertThat(session.badRows).as(description).isEmpty();
            assertThat(session.output.stream().sorted().toList())
                    .as(description)
                    .isEqualTo(expected());
        }

        private void neverLate(Session session, Runnable action) {
            long promised = session.outputWatermark;
            int known = session.output.size();
            action.run();
            for (String row : session.output.subList(known, session.output.size())) {
                assertThat(Long.parseLong(row.substring(0, row.indexOf(' '))) * 1_000_000)
                        .as(description)
                        .isGreaterThanOrEqualTo(promised);
            }
        }

        private List<String> expected() {
            List<String> rows = new ArrayList<>();
            List<Set<Row>> matched = List.of(new HashSet<>(), new HashSet<>());
            BiPredicate<Row, Row> near = frames.get(0).rows + frames.get(1).rows == 0 ? this::inRange : this::meet;
            Map<Integer, List<Row>> rightByKey =
                    sides.get(1).stream().filter(row -> row.key != null).collect(Collectors.groupingBy(Row::key));
            for (Row a : sides.get(0)) {
                for (Row b : rightByKey.getOrDefault(a.key, List.of())) {
                    if ((a.id + b.id) % 5 != 0 && near.test(a, b)) {
                        rows.add(stamp(a, b) + " | " + a.id + " | " + b.id);
                        matched.get(0).add(a);
                        matched.get(1).add(b);
                    }
                }
            }
            for (int side = 0; side < 2; side++) {
                for (Row row :
                        kind.equals("FULL") || kind.equals(KINDS.get(1 + side)) ? sides.get(side) : List.<Row>of()) {
                    if (!matched.get(side).contains(row)) {
                        rows.add(leaves(side, row) + " | " + (side == 0 ? row.id + " | NULL" : "NULL | " + row.id));
                    }
                }
            }
            return rows.stream().sorted().toList();
        }

        private boolean inRange(Row a, Row b) {
            return b.time <= leaves(0, a) && a.time <= leaves(1, b);
        }

        private int stamp(Row a, Row b) {
            boolean leftFollows = frames.get(0).following > 0;
            boolean rightFollows = frames.get(1).following > 0;
            return leftFollows == rightFollows ? Math.max(a.time, b.time) : rightFollows ? a.time : b.time;
        }

        /** The row that comes first must still be there when the other comes. */
        private boolean meet(Row a, Row b) {
            boolean leftFirst = rank(0, a) < rank(1, b);
            int side = leftFirst ? 0 : 1;
            Row held = leftFirst ? a : b;
            Row coming = leftFirst ? b : a;
            return frames.get(side).rows == 0
                    ? coming.time <= leaves(side, held)
                    : rank(1 - side, coming) < rankOfLeaving(side, held);
        }

        /** By time; then the counted side, or else the right; then by arrival. */
        private long rank(int side, Row row) {
            int firstSide = frames.get(1).rows > 0 ? 1 : 0;
            return row.time * 1000L + (side == firstSide ? 100 : 500) + row.id;
        }

        private int leaves(int side, Row row) {
            return frames.get(side).rows == 0
                    ? row.time + frames.get(side).preceding + frames.get(1 - side).following
                    : (int) (rankOfLeaving(side, row) / 1000);
        }

        private long rankOfLeaving(int side, Row row) {
            Frame frame = frames.get(side);
            if (frame.byKey && row.key == null) {
                return rank(side, row);
            }
            List<Row> later = sides.get(side).stream()
                    .filter(each -> rank(side, each) > rank(side, row) && (!frame.byKey || row.key.equals(each.key)))
                    .sorted(Comparator.comparingLong(each -> rank(side, each)))
                    .limit(frame.rows)
                    .toList();
            int last = row.time;
            for (Row next : later) {
                if (frame.timeout > 0 && next.time >= last + frame.timeout) {
                    return (last + frame.timeout) * 1000L;
                }
                last = next.time;
            }
            if (later.size() == frame.rows) {
                return rank(side, later.get(later.size() - 1));
            }
            return (frame.timeout > 0 ? last + frame.timeout : end) * 1000L;
        }
    }
}
