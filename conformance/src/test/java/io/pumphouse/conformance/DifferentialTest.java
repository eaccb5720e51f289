package io.pumphouse.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.pumphouse.engine.step.Receiver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Seeded random queries give the rows that H2 gives in batch. LONG=1 runs 2,000, and -Dfirst=N starts at another seed. */
class DifferentialTest {
    private static final int QUERIES = "1".equals(System.getenv("LONG")) ? 2_000 : 120;
    private static final int FIRST = Integer.getInteger("first", 0);

    /** Every other query is one of these. */
    private static final List<Function<RandomQueries, Term>> STATEFUL = List.of(
            RandomQueries::tumbling,
            RandomQueries::hopping,
            RandomQueries::sessions,
            RandomQueries::sliding,
            RandomQueries::sliding,
            RandomQueries::join,
            RandomQueries::join);

    @TestFactory
    Stream<DynamicTest> queries() {
        return IntStream.range(FIRST, FIRST + QUERIES)
                .mapToObj(seed -> dynamicTest("seed " + seed, () -> {
                    try (BatchEngine engine = new BatchEngine()) {
                        new Trial(seed, engine).run();
                    }
                }));
    }

    private static final class Trial {
        private final int seed;
        private final Random random;
        private final BatchEngine engine;
        private final Session session = new Session();
        private final Map<String, List<RandomRow>> inputs = new TreeMap<>();

        Trial(int seed, BatchEngine engine) {
            this.seed = seed;
            this.engine = engine;
            // Random's first numbers hardly differ between neighbouring seeds.
            random = new Random(new SplittableRandom(seed).nextLong());
        }

        void run() throws SQLException {
            for (String name : List.of("a", "b")) {
                inputs.put(name, RandomRow.some(random));
                engine.table(name, inputs.get(name));
                session.stream(name, "ts TIMESTAMP, " + RandomRow.COLUMNS);
            }
            if (seed % 2 == 0) {
                RandomTerms terms = new RandomTerms(random, List.of("a"), true);
                checkExpression(terms.of(terms.anyType(), 1 + random.nextInt(4)));
            } else {
                checkRows(STATEFUL.get(seed / 2 % STATEFUL.size()).apply(new RandomQueries(random)));
            }
        }

        private void checkExpression(Term term) throws SQLException {
            pump("SELECT id, " + term.ours() + " FROM a", 2);
            assertThat(session.output.size() + session.badRows.size())
                    .isEqualTo(inputs.get("a").size());
            for (RandomRow row : inputs.get("a")) {
                Optional<String> ours = session.output.stream()
                        .filter(line -> line.startsWith(row.id() + " | "))
                        .findFirst();
                Optional<List<Object>> theirs = engine.evaluate(term, row.id());
                boolean agree = (ours.isPresent() && theirs.isPresent())
                        ? BatchEngine.agrees(ours.get(), theirs.get())
                        : (ours.isPresent() == theirs.isPresent() || aPartFails(term, row));
                assertThat(agree)
                        .withFailMessage(
                                "seed %d: %s of %s is %s, but H2 gives %s", seed, term.ours(), row.text(), ours, theirs)
                        .isTrue();
            }
        }

        /** SQL leaves open whether an operand that cannot change the result is computed, and so whether the row fails. */
        private boolean aPartFails(Term term, RandomRow row) throws SQLException {
            for (Term part : term.parts().toList()) {
                if (engine.evaluate(part, row.id()).isEmpty()) {
                    return true;
                }
            }
            return false;
        }

        private void checkRows(Term query) throws SQLException {
            pump(query.ours(), RandomQueries.WIDTH);
            List<String> extra = new ArrayList<>(session.output);
            List<List<Object>> missing = new ArrayList<>();
            for (List<Object> row : engine.query(query.theirs())) {
                extra.stream()
                        .filter(ours -> BatchEngine.agrees(ours, row))
                        .findFirst()
                        .ifPresentOrElse(extra::remove, () -> missing.add(row));
            }
            assertThat(List.of(extra, missing, session.badRows))
                    .withFailMessage(
                            "seed %d: %s gives %s, but H2 gives %s; bad rows: %s",
                            seed, query.ours(), extra, missing, session.badRows)
                    .allMatch(List::isEmpty);
        }

        private void pump(String query, int width) {
            session.stream("results", columns(width, "c%d VARCHAR"));
            String sql = "INSERT INTO results SELECT STREAM %s FROM (%s) AS q (%s)"
                    .formatted(columns(width, "CAST(c%d AS VARCHAR)"), query, columns(width, "c%d"));
            assertThatCode(() -> feed(sql)).as("seed %d: %s", seed, sql).doesNotThrowAnyException();
        }

        private static String columns(int width, String form) {
            return IntStream.range(0, width).mapToObj(form::formatted).collect(joining(", "));
        }

        /** In uneven batches, with restarts, and with watermarks as high as the rows to come allow. */
        private void feed(String sql) {
            session.pump(sql);
            Map<String, List<RandomRow>> waiting = new TreeMap<>();
            session.scans().map(scan -> scan.stream().name()).forEach(name -> waiting.put(name, inputs.get(name)));
            while (!waiting.isEmpty()) {
                String name = List.copyOf(waiting.keySet()).get(random.nextInt(waiting.size()));
                List<RandomRow> rows = waiting.remove(name);
                int sent = Math.min(rows.size(), 1 + random.nextInt(8));
                session.send(
                        name, rows.stream().limit(sent).map(RandomRow::text).toList());
                rows.stream().skip(sent).mapToLong(RandomRow::millis).min().ifPresent(oldest -> {
                    waiting.put(name, rows.subList(sent, rows.size()));
                    session.watermark(name, oldest * 1000);
                });
                if (session.hasState() && random.nextInt(8) == 0) {
                    session.resume();
                }
            }
            session.watermark(Receiver.END_OF_TIME);
        }
    }
}
