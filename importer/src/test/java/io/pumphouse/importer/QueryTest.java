package io.pumphouse.importer;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.importer.script.Note;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of a pump's SQL. */
class QueryTest {
    private static final String STREAMS = """
            CREATE STREAM a (n INT, d DOUBLE, t VARCHAR(10), "p" INT, p INT, qualify INT);
            CREATE STREAM b (x DOUBLE, y VARCHAR(4));
            """;

    private static Result pump(String definitions, String query) {
        return Result.of(STREAMS + definitions + "\nCREATE PUMP p AS INSERT INTO b " + query);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            AVG(n), 'k'                       => (SUM(n) / COUNT(n)), 'k'
            AVG(DISTINCT n + 1) OVER w m, 'k' => (SUM(DISTINCT n + 1) OVER w / COUNT(DISTINCT n + 1) OVER w) m, 'k'
            AVG(CASE WHEN d > 0 THEN 1 END), 'k' => (SUM(CASE WHEN d > 0 THEN 1 END) / COUNT(CASE WHEN d > 0 THEN 1 END)), 'k'
            AVG(1.0 - n), NULL                => AVG(1.0 - n), NULL
            AVG(CAST(n AS DOUBLE)), 'four'    => AVG(CAST(n AS DOUBLE)), 'four'
            d, t                              => d, CAST(t AS VARCHAR(4))
            d, UPPER (t) shout                => d, CAST(UPPER (t) AS VARCHAR(4)) shout
            d, 'ab' || 'cd'                   => d, 'ab' || 'cd'
            d, 'ab' || 'cde' AS y             => d, CAST('ab' || 'cde' AS VARCHAR(4)) AS y
            s.ROWTIME AS ROWTIME, d, t        => s.ROWTIME AS ROWTIME, d, CAST(t AS VARCHAR(4))
            p + s.p + "p", 'k'                => "P" + s."P" + "p", 'k'
            d * AS m, 'k'                     => d * AS m, 'k'
            qualify, 'k'                      => "qualify", 'k'
            $(gone AS INT), 'k'               => CAST(NULL AS INT), 'k'
            """)
    void itemsKeepTheirOldResults(String old, String converted) {
        assertThat(pump("", "SELECT STREAM " + old + " FROM a s").sql("p"))
                .isEqualTo("INSERT INTO b SELECT STREAM " + converted + " FROM a s");
    }

    @Test
    void layoutIsKept() {
        Result result = Result.of(STREAMS + """
                CREATE PUMP p AS
                    INSERT INTO b
                    select stream d,   -- as measured
                        'k'
                    from a;
                """);

        assertThat(result.spec("Pump/p", "sql")).isEqualTo("""
                INSERT INTO b
                select stream d,   -- as measured
                    'k'
                from a
                """);
    }

    @Test
    void aStarIsSpelledOutOnlyToCutText() {
        assertThat(pump("", "SELECT STREAM * FROM (SELECT STREAM d, t FROM a) UNION ALL SELECT STREAM * FROM b")
                        .sql("p"))
                .isEqualTo("INSERT INTO b SELECT STREAM D, CAST(T AS VARCHAR(4)) FROM (SELECT STREAM d, t FROM a) "
                        + "UNION ALL SELECT STREAM * FROM b");
    }

    @Test
    void viewsBecomeWithInTheOrderThatTheyAreNeeded() {
        Result result = pump(
                "CREATE VIEW w (m) AS SELECT STREAM n FROM v; CREATE VIEW v AS SELECT STREAM n FROM a;",
                "WITH own AS (SELECT STREAM m FROM w) SELECT STREAM AVG(m) OVER (ROWS 1 PRECEDING), 'k' FROM own");

        assertThat(result.sql("p"))
                .isEqualTo("INSERT INTO b WITH v AS ( SELECT STREAM n FROM a ), w (M) AS ( SELECT STREAM n FROM v ), "
                        + "own AS (SELECT STREAM m FROM w) SELECT STREAM "
                        + "(SUM(m) OVER (ROWS 1 PRECEDING) / COUNT(m) OVER (ROWS 1 PRECEDING)), 'k' FROM own");
    }

    @Test
    void aViewOfAnotherSchemaStillMeansItsOwnStreams() {
        Result result = pump(
                "SET SCHEMA 'o'; CREATE STREAM b (z INT); CREATE VIEW a AS SELECT STREAM z FROM b; SET SCHEMA 'h';"
                        + "CREATE STREAM a (q INT);",
                "SELECT STREAM o.a.z, 'k' FROM o.a");

        assertThat(result.sql("p"))
                .isEqualTo("INSERT INTO default.b WITH \"a_2\" AS ( SELECT STREAM z FROM o.b ) "
                        + "SELECT STREAM a.z, 'k' FROM \"a_2\" AS a");
    }

    @Test
    void functionsAreWrittenOutWithTheirCasts() {
        Result result = pump(
                "CREATE FUNCTION half(v DOUBLE) RETURNS DOUBLE CONTAINS SQL RETURNS NULL ON NULL INPUT RETURN v / 2;",
                "SELECT STREAM half(n + 1), 'k' FROM a");

        assertThat(result.sql("p"))
                .contains(
                        "CAST(CASE WHEN CAST(n + 1 AS DOUBLE) IS NOT NULL THEN CAST(n + 1 AS DOUBLE) / 2 END AS DOUBLE)");
    }

    @Test
    void whatCannotBeWrittenOutIsReported() {
        assertThat(pump("CREATE VIEW v AS SELECT STREAM * FROM v;", "SELECT STREAM * FROM v")
                        .errors())
                .containsExactly("a.sql:3: view V reads itself; pump P is left out");
        assertThat(pump(
                                "CREATE FUNCTION f(v INT) RETURNS INT LANGUAGE JAVA EXTERNAL NAME 'j:F.f';",
                                "SELECT STREAM f(n), 'k' FROM a")
                        .errors())
                .singleElement()
                .asString()
                .startsWith("a.sql:4: function F was written in Java");
    }

    @Test
    void aThrottleIsLeftOut() {
        assertThat(Result.of(Result.script("sqlstream-fleet")).sql("100-read-positions"))
                .endsWith("FROM (SELECT STREAM * FROM positions_fs_cut AS \"positions_fs\")");
    }

    @Test
    void mergeTakesItsViewsCastsAndCommitLimits() {
        Result result = Result.of(Result.script("sqlstream-warehouse"));

        assertThat(result.sql("post"))
                .startsWith("MERGE INTO \"Stock\".levels AS l USING ( WITH ")
                .endsWith("VALUES (CAST(h.sku AS VARCHAR(12)), h.units)");
        assertThat(result.options("Pump/post")).isEqualTo(Map.of("TRANSACTION_ROW_LIMIT", "500"));
    }

    @Test
    void kinesisInputsAreGuessedFromTheirUse() {
        Result result = Result.of(Result.script("kinesis-checkout"));

        List<Note> errors = result.notes().stream().filter(Note::isError).toList();
        assertThat(errors).extracting(note -> note.place().line()).containsExactly(6, 31);
        assertThat(String.join("\n", errors.get(0).example())).isEqualTo("""
                CREATE STREAM "SOURCE_SQL_STREAM_001" (
                    "store" VARCHAR(6),
                    "sku" VARCHAR(12),
                    "total" DOUBLE,
                    "epoch_ms" BIGINT,
                    "kind" VARCHAR
                );""");
        assertThat(errors.get(1).example()).startsWith("CREATE FOREIGN TABLE \"Stores\" (");
        assertThat(result.sql("region-pump")).doesNotContain("APPROXIMATE_ARRIVAL_TIME");
    }

    @Test
    void addingWhatTheMessageShowsCompletesTheScript() {
        String script = Result.script("kinesis-checkout");
        String added = Result.of(script).notes().stream()
                .flatMap(note -> note.example().stream())
                .collect(Collectors.joining("\n"));

        Result result = Result.of(added + "\n" + script);

        assertThat(result.errors()).isEmpty();
        assertThat(result.spec("Pump/basket-pump", "state")).isEqualTo("Started");
    }

    @Test
    void aStarShowsTheColumnsOfAnInputInOrder() {
        Result result = Result.of("""
                CREATE STREAM scored (y REAL, x INT, score DOUBLE);
                CREATE PUMP p AS INSERT INTO scored
                SELECT STREAM * FROM TABLE(RANDOM_CUT_FOREST(CURSOR(SELECT STREAM * FROM in_001 WHERE x > 0)))
                """);

        assertThat(result.spec("ForeignStream/in-001", "columns")).isEqualTo("\"Y\" REAL,\n\"X\" INTEGER\n");
    }

    @Test
    void springQlWindowsBecomeKeysAndJoinWindows() {
        Result result = Result.of(Result.script("springql-greenhouse"));
        String slot = "STEP(source_air.ROWTIME BY INTERVAL '0.5' SECOND)";

        assertThat(result.errors()).isEmpty();
        assertThat(result.sql("sample-air"))
                .endsWith(slot + " AS ROWTIME FROM source_air GROUP BY " + slot + ", source_air.bed");
        assertThat(result.sql("trend"))
                .endsWith("AVG(source_soil.moisture) AS mean FROM source_soil "
                        + "GROUP BY HOP(source_soil.ROWTIME, INTERVAL '15' SECOND, INTERVAL '60' SECOND)");
        assertThat(result.sql("pair"))
                .contains("LEFT OUTER JOIN source_soil OVER (RANGE INTERVAL '120' SECOND PRECEDING) ON")
                .endsWith("= STEP(source_soil.ROWTIME BY INTERVAL '120' SECOND)");
    }

    @Test
    void anInputIsGuessedFromConditionsAndTableFunctions() {
        List<String> shown = Result.of(Result.script("kinesis-turbines")).notes().stream()
                .flatMap(note -> note.example().stream())
                .map(line -> line.strip().replaceAll("[\",]", ""))
                .toList();

        assertThat(shown)
                .contains("shake DOUBLE", "online BOOLEAN", "in_service BOOLEAN", "cut_out DOUBLE", "tilt VARCHAR")
                .contains("CREATE FOREIGN TABLE Fleet (");
    }

    @Test
    void whatIsWrongWithAGuessIsSaidAtTheLineOfItsUse() {
        Result result = Result.of(Result.script("kinesis-checkout").replace("\"Stores\"", "\" \""));

        assertThat(result.notes())
                .filteredOn(note -> note.message().contains("DIRECTORY"))
                .extracting(note -> note.place().line())
                .containsOnly(31);
    }

    @Test
    void aForestOfUnnamedNumbersGetsOne() {
        Result result =
                pump("", "SELECT anomaly_score, k FROM TABLE(RANDOM_CUT_FOREST(CURSOR(SELECT STREAM * FROM in_001)))");

        assertThat(result.spec("ForeignStream/in-001", "columns")).contains("\"MEASURE\" DOUBLE");
    }

    @Test
    void aShippedJavaTableFunctionGetsAdvice() {
        Result result = pump(
                "CREATE FUNCTION enrich(c CURSOR) RETURNS TABLE(c.*) EXTERNAL NAME 'j:TableLookup.run';",
                "SELECT STREAM * FROM STREAM(enrich(CURSOR(SELECT STREAM * FROM a)))");

        assertThat(result.errors()).singleElement().asString().contains("write a LEFT JOIN");
    }

    @Test
    void springQlReadersAndWritersBecomeResources() {
        Result result = Result.of(Result.script("springql-greenhouse"));

        assertThat(result.spec("ForeignStream/source-air", "rowtime")).isEqualTo("{'column':'ts','lateness':'250ms'}");
        assertThat(result.spec("ForeignStream/source-soil", "rowtime/lateness")).isEqualTo("2s");
        assertThat(result.spec("ForeignStream/source-soil", "server")).isEqualTo("NET_SERVER");
        assertThat(result.spec("ForeignStream/source-soil", "columns"))
                .isEqualTo("ts TIMESTAMP(9) NOT NULL,\nmoisture BIGINT NOT NULL\n");
        assertThat(result.spec("SinkWriter/trend-out", "stream")).isEqualTo("sink-trend");
    }

    @Test
    void eachOfSeveralReadersFeedsTheStream() {
        Result result = Result.of(Result.script("springql-greenhouse")
                + "CREATE SOURCE READER spare FOR source_air TYPE NET_SERVER OPTIONS (PROTOCOL 'TCP', PORT '7103');");

        assertThat(result.spec("ForeignStream/source-air", "server")).isEmpty();
        assertThat(result.sql("spare")).isEqualTo("INSERT INTO \"source-air\" SELECT STREAM * FROM \"spare\"");
        assertThat(result.names()).contains("Pump/air-in");
    }
}
