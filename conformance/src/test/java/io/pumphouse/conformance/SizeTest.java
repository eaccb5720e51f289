package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.planner.sql.StreamName;
import io.pumphouse.planner.sql.StreamNames;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SQL up to the limits runs, and SQL beyond them is refused. */
class SizeTest {
    private final Session session = new Session().stream("s", "a INT").stream("t", "a INT");

    private static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private static String select(String expression) {
        return "INSERT INTO t SELECT STREAM " + expression + " FROM s";
    }

    @Test
    void aThousandComputedColumns() {
        session.stream("t", list(1000, ", ", i -> "c" + i + " BIGINT"))
                .pump(select(list(1000, ", ", i -> "a + " + i)))
                .send(List.of("5"));
        assertThat(session.output).containsExactly(list(1000, " | ", i -> String.valueOf(5 + i)));
    }

    @Test
    void theMostGeneratedMembersThatTheLimitsAllow() {
        session.stream("s", "a VARCHAR").stream("t", list(20, ", ", i -> "c" + i + " VARCHAR"));
        String deep = "SELECT " + "UPPER(".repeat(44) + "a" + ")".repeat(44) + " AS a FROM ";
        String with =
                "WITH w0 AS (SELECT a FROM s), " + list(5, ", ", i -> "w" + (i + 1) + " AS (" + deep + "w" + i + ")");
        session.pump("INSERT INTO t " + with + " SELECT " + list(20, ", ", i -> "a") + " FROM w5")
                .send(List.of("x"));
        assertThat(session.output).containsExactly(list(20, " | ", i -> "X"));
    }

    @Test
    void longCaseInAndOr() {
        session.pump(select("CASE a " + list(500, " ", i -> "WHEN " + i + " THEN " + -i) + " END") + " WHERE a IN ("
                + list(4000, ", ", i -> String.valueOf(2 * i)) + ") AND (" + list(600, " OR ", i -> "a = " + i) + ")");
        session.send(List.of("498", "499", "502", "700"));
        assertThat(session.output).containsExactly("-498", "NULL");
    }

    @Test
    void deepExpressions() {
        session.pump(select("ABS((".repeat(24) + list(200, " + ", i -> "a") + "))".repeat(24)))
                .send(List.of("-2"));
        assertThat(session.output).containsExactly("400");
    }

    @Test
    void beyondTheLimits() {
        Map.of(
                        select("(".repeat(60) + "a" + ")".repeat(60)),
                        "nested over 50",
                        select(list(2000, " + ", i -> "a")),
                        "256 operators deep",
                        select("1-".repeat(9000) + "1"),
                        "no blank",
                        select("a") + " ".repeat(300_000),
                        "characters long",
                        "INSERT INTO t " + "SELECT a + a AS a FROM (".repeat(40) + "SELECT a FROM s" + ")".repeat(40),
                        "operators and operands",
                        select("CASE ".repeat(30) + "a" + " WHEN 1 THEN 1 WHEN 2 THEN 2 END".repeat(30)),
                        "operators and operands")
                .forEach((sql, message) ->
                        assertThatThrownBy(() -> session.compile(sql)).hasMessageContaining(message));
    }

    /** NULLIF uses its operand twice, so written out this has 2 to the 40th parts. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "@ FROM s",
                "a FROM s WHERE @ > 0",
                "1 FROM s GROUP BY FLOOR(ROWTIME TO DAY), @",
                "SUM(@) FROM s GROUP BY FLOOR(ROWTIME TO DAY)",
                "a FROM s GROUP BY FLOOR(ROWTIME TO DAY), a HAVING @ > 0",
                "1 FROM s GROUP BY SESSION ON a END WHEN @ > 0 TIMEOUT AFTER INTERVAL '1' DAY",
                "COUNT(*) OVER (PARTITION BY @) FROM s",
                "COUNT(*) OVER (ORDER BY TO_TIMESTAMP(@)) FROM s",
                "LAG(a, 1, @) OVER () FROM s",
                "a FROM s JOIN (SELECT a AS b FROM s) ON b = @",
                "a FROM s, UNNEST(ARRAY[@]) AS u",
                "a FROM s UNION ALL SELECT a FROM s ORDER BY ROWTIME, @"
            })
    void whatDoublesAtEachLevelIsRefusedInEveryClause(String query) {
        String doubling = "NULLIF(".repeat(40) + "a" + ", 1)".repeat(40);
        assertThatThrownBy(() -> session.compile("INSERT INTO t SELECT STREAM " + query.replace("@", doubling)))
                .hasMessageContaining("operators and operands");
    }

    @Test
    void aTypeThatDoublesInEachQueryIsRefused() {
        String doubling = list(
                40,
                ", ",
                i -> "w" + (i + 1) + " AS (SELECT u.b AS a FROM w" + i + ", UNNEST(ARRAY[ROW(a, a)]) AS u (b))");
        assertThatThrownBy(() -> session.compile(
                        "INSERT INTO t WITH w0 AS (SELECT a FROM s), " + doubling + " SELECT 1 FROM w40"))
                .hasMessageContaining("type is too large");
    }

    @Test
    void withIsCountedAtEachUse() {
        String doubling = list(
                30, ", ", i -> "w" + (i + 1) + " AS (SELECT * FROM w" + i + " UNION ALL SELECT * FROM w" + i + ")");
        assertThatThrownBy(() -> session.compile(
                        "INSERT INTO t WITH w0 AS (SELECT a FROM s), " + doubling + " SELECT * FROM w30"))
                .hasMessageContaining("split it between pumps");

        IntFunction<String> chain = length -> "INSERT INTO t WITH w0 AS (SELECT a FROM s), "
                + list(length, ", ", i -> "w" + (i + 1) + " AS (SELECT a FROM w" + i + ")") + " SELECT a FROM w"
                + length;
        session.pump(chain.apply(290)).send(List.of("7"));
        assertThat(session.output).containsExactly("7");
        assertThatThrownBy(() -> session.compile(chain.apply(1500))).hasMessageContaining("over 300 queries");
    }

    @Test
    void clausesNestNoDeeperThanExpressions() {
        assertThatThrownBy(() -> session.compile(
                        "INSERT INTO t " + "WITH w AS (SELECT a FROM s) ".repeat(1500) + "SELECT a FROM w"))
                .hasMessageContaining("syntax error");
        assertThatThrownBy(() -> session.compile(select("a") + " , s".repeat(5000)))
                .hasMessageContaining("at most 64 inputs");
    }

    @Test
    void namesAreFoundInEveryPartOfFrom() {
        assertThat(Session.COMPILER.names("""
                INSERT INTO LOCALDB.n.t SELECT NTH_VALUE(x, 1) FROM LAST OVER w, y IS DISTINCT FROM z
                FROM a OVER (ROWS 1 PRECEDING) x (p, q), (b JOIN c-2 USING (k, l)), UNNEST(m) WITH ORDINALITY,
                     TABLE(f(CURSOR(SELECT * FROM d), e)) GROUP BY g, h""").sources())
                .extracting(StreamName::name)
                .containsExactly("a", "b", "c-2", "d");
    }

    @Test
    void aNameOfWithHidesAStreamOnlyWhereItHolds() {
        assertThat(Session.COMPILER.names("""
                INSERT INTO t WITH a AS (SELECT * FROM a, b), b (x) AS (SELECT * FROM (WITH c AS (VALUES (1)) SELECT * FROM c), c),
                    d AS (VALUES (1)) SELECT * FROM d""").sources())
                .extracting(StreamName::name)
                .containsExactly("a", "b", "c");
    }

    @Test
    void namesAreFoundInSqlThatDoesNotCompile() {
        assertThat(Session.COMPILER.names(
                        "INSERT INTO \"Ns\".out-2 WITH w AS (SELECT TRIM(a FROM b) FROM in_1) SELECT FROM w WHERE `"))
                .isEqualTo(new StreamNames(new StreamName("Ns", "out-2"), List.of(new StreamName(null, "in_1"))));
    }
}
