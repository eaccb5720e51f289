package io.pumphouse.conformance;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Windows and joins over the streams a and b, each beside a query that gives its rows from whole tables. Those have the
 * column ms, the ROWTIME in milliseconds. Each query gives {@link #WIDTH} values.
 */
final class RandomQueries {
    static final int WIDTH = 5;

    private static final String AGGREGATES = """
            COUNT(*)
            COUNT({ANY})
            COUNT(DISTINCT {ANY})
            COUNT(*) FILTER (WHERE {FLAG})
            MIN({ANY})
            MAX({ANY})
            SUM({INT})
            SUM({MONEY})
            SUM({WIDE})
            SUM(DISTINCT {INT})
            SUM({INT}) FILTER (WHERE {FLAG})
            AVG({INT})
            AVG(DISTINCT {INT})
            AVG({MONEY})
            VAR_POP({INT})
            STDDEV_SAMP({MONEY})
            BOOL_AND({FLAG}) => EVERY({0})
            BOOL_OR({FLAG})
            """;
    private static final String OF_GROUPS = AGGREGATES + """
            LISTAGG({WORDS}, '/') => LISTAGG({0}, '/') WITHIN GROUP (ORDER BY ms, id)
            FIRST_VALUE({ANY}) => ARRAY_AGG({0} ORDER BY ms, id)[1]
            LAST_VALUE({ANY}) => ARRAY_AGG({0} ORDER BY ms DESC, id DESC)[1]
            """;
    private static final String OF_FRAMES = AGGREGATES + """
            FIRST_VALUE({ANY})
            LAST_VALUE({ANY}) IGNORE NULLS
            NTH_VALUE({ANY}, 2)
            NTH_VALUE({ANY}, 3) FROM LAST
            """;
    private static final String JOIN_KEYS = """
            a.a_int = b.a_int
            a.a_int = b.a_long
            b.a_words = a.a_words
            a.a_money = b.a_wide
            a.a_floating = b.a_floating
            a.a_flag = b.a_flag AND MOD(a.a_int, 2) = MOD(b.a_long, 2)
            a.a_flag IS NOT DISTINCT FROM b.a_flag
            a.id <> b.id
            """;
    private static final String NOW = "UNIX_TIMESTAMP(ROWTIME)";

    private final Random random;
    private final RandomTerms terms;

    RandomQueries(Random random) {
        this.random = random;
        terms = new RandomTerms(random, List.of("a"), false);
    }

    Term tumbling() {
        int length = length();
        String form = terms.any(List.of(
                "FLOOR(a.ROWTIME TO MINUTE) => FLOOR(ms / 60000.0) * 60000 + 60000",
                "FLOOR(ts TO SECOND) => FLOOR(ms / 1000.0) * 1000 + 1000",
                "CEIL(a.ROWTIME TO MINUTE) => CEIL(ms / 60000.0) * 60000",
                "STEP(a.ROWTIME BY %s) => (FLOOR(ms / %d.0) + 1) * %2$d".formatted(interval(length), length)));
        Term window = Term.of(form);
        return grouped(key -> window.ours() + ", " + key, "SELECT *, " + window.theirs() + " AS closes FROM a");
    }

    Term hopping() {
        int period = length();
        int length = period + random.nextInt(3) * length();
        return grouped(
                key -> "HOP(a.ROWTIME, %s, %s), %s".formatted(interval(period), interval(length), key),
                """
                SELECT a.*, opens + %2$d AS closes FROM (
                    SELECT id AS owner, (FLOOR(ms / %1$d.0) - x) * %1$d AS opens FROM a, SYSTEM_RANGE(0, %2$d / %1$d))
                JOIN a ON id = owner WHERE ms < opens + %2$d""".formatted(period, length));
    }

    Term sessions() {
        int timeout = length();
        Term key = key();
        Term filter = filter(terms);
        return grouped(key, filter, "SESSION ON " + key.ours() + " TIMEOUT AFTER " + interval(timeout), """
                SELECT *, MAX(ms) OVER (PARTITION BY k, visit) + %3$d AS closes FROM (
                    SELECT *, COUNT(opens) OVER (PARTITION BY k ORDER BY ms, id) AS visit FROM (
                        SELECT *, %1$s AS k,
                            CASE WHEN ms - LAG(ms) OVER (PARTITION BY %1$s ORDER BY ms, id) >= %3$d THEN 1 END AS opens
                        FROM a WHERE %2$s))""".formatted(
                        key.theirs(), filter.theirs(), timeout));
    }

    private Term grouped(Function<String, String> groupBy, String rowsWithClosingTimes) {
        Term key = key();
        return grouped(key, filter(terms), groupBy.apply(key.ours()), rowsWithClosingTimes);
    }

    private Term grouped(Term key, Term filter, String groupBy, String rowsWithClosingTimes) {
        List<Term> calls = calls(OF_GROUPS, WIDTH - 2);
        String having = random.nextInt(4) == 0 ? " HAVING COUNT(*) > 1" : "";
        return new Term(
                "SELECT %s, %s, %s FROM a WHERE %s GROUP BY %s%s"
                        .formatted(NOW, key.ours(), list(calls, Term::ours), filter.ours(), groupBy, having),
                "SELECT closes, grouped, %s FROM (SELECT *, %s AS grouped FROM (%s) a WHERE %s) a GROUP BY closes, grouped%s"
                        .formatted(
                                list(calls, Term::theirs),
                                key.theirs(),
                                rowsWithClosingTimes,
                                filter.theirs(),
                                having));
    }

    Term sliding() {
        Term filter = filter(terms);
        List<Term> calls = calls(OF_FRAMES, WIDTH - 2).stream().map(this::over).toList();
        return new Term(
                "SELECT id, %s, %s FROM a WHERE %s".formatted(NOW, list(calls, Term::ours), filter.ours()),
                "SELECT id, ms, %s FROM a WHERE %s".formatted(list(calls, Term::theirs), filter.theirs()));
    }

    /** A frame holds no row that came later, so H2 orders by a time whose last three digits are the row's id. */
    private Term over(Term call) {
        int near = random.nextInt(3) == 0 ? length() : 0;
        int far = near + length();
        int last = random.nextInt(2);
        String rows = "ROWS BETWEEN %d PRECEDING AND %d PRECEDING".formatted(last + random.nextInt(5), last);
        String range = "RANGE BETWEEN %s PRECEDING AND %s PRECEDING";
        Term frame = random.nextInt(3) == 0
                ? Term.of(rows)
                : new Term(
                        range.formatted(interval(far), interval(near)),
                        range.formatted(far * 1000L + 499, Math.max(near * 1000L - 499, 0)));
        Term key = key();
        return new Term(
                "%s OVER (PARTITION BY %s %s)".formatted(call.ours(), key.ours(), frame.ours()),
                "%s OVER (PARTITION BY %s ORDER BY ms * 1000 + id %s)"
                        .formatted(call.theirs(), key.theirs(), frame.theirs()));
    }

    Term join() {
        RandomTerms both = new RandomTerms(random, List.of("a", "b"), false);
        String kind = terms.any(List.of("INNER", "LEFT", "RIGHT", "FULL"));
        int left = random.nextInt(3) * length();
        int right = random.nextInt(3) * length();
        String keys = terms.any(JOIN_KEYS.lines().toList());
        Term rest = filter(both);
        Term filter = filter(both);
        List<Term> values = Stream.generate(() -> both.of(both.anyType(), 1))
                .limit(WIDTH - 3)
                .toList();
        String from = random.nextBoolean()
                ? "a OVER (RANGE %2$s PRECEDING) %1$s JOIN b OVER (RANGE %3$s PRECEDING) ON"
                : "a %1$s JOIN b ON b.ROWTIME BETWEEN a.ts - %3$s AND a.ROWTIME + %2$s AND";
        String ours = "SELECT a.id, b.id, %s, %s FROM %s %s AND %s WHERE %s"
                .formatted(
                        NOW,
                        list(values, Term::ours),
                        from.formatted(kind, interval(left), interval(right)),
                        keys,
                        rest.ours(),
                        filter.ours());
        Function<String, String> theirs = way ->
                """
                SELECT a.id, b.id, COALESCE(GREATEST(a.ms, b.ms), a.ms + %1$d, b.ms + %2$d), %3$s
                FROM a %4$s JOIN b ON b.ms BETWEEN a.ms - %2$d AND a.ms + %1$d AND %5$s AND %6$s WHERE %7$s""".formatted(left, right, list(values, Term::theirs), way, keys, rest.theirs(), filter.theirs());
        // H2 has no FULL JOIN.
        return new Term(
                ours,
                kind.equals("FULL")
                        ? theirs.apply("LEFT") + " UNION ALL " + theirs.apply("RIGHT") + " AND a.id IS NULL"
                        : theirs.apply(kind));
    }

    private Term key() {
        return terms.fill(
                terms.any(List.of(
                        "a.a_flag",
                        "MOD(a.a_int, 2)",
                        "SIGN(a.a_money)",
                        "a.a_floating",
                        "COALESCE(a.a_words, {WORDS})")),
                1);
    }

    private Term filter(RandomTerms source) {
        return random.nextBoolean() ? Term.of("TRUE") : source.fill("({FLAG} OR {FLAG})", 2);
    }

    private List<Term> calls(String forms, int count) {
        return Stream.generate(() -> terms.fill(terms.any(forms.lines().toList()), 1))
                .limit(count)
                .toList();
    }

    /** In milliseconds. Rows often lie just so far apart. */
    private int length() {
        return terms.any(List.of(500, 1_000, 2_000, 3_000, 7_000, 20_000));
    }

    private static String interval(int millis) {
        return "INTERVAL '%d.%03d' SECOND(3, 3)".formatted(millis / 1000, millis % 1000);
    }

    private static String list(List<Term> items, Function<Term, String> spelling) {
        return items.stream().map(spelling).collect(joining(", "));
    }
}
