package io.pumphouse.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestCommandTest {
    private static final String COLUMNS = "n INTEGER, land VARCHAR, price DECIMAL(6,2), ts TIMESTAMP(3), ratio DOUBLE,"
            + " tags MAP<VARCHAR, INTEGER>, parts ROW(id INTEGER) ARRAY";

    @TempDir
    Path root;

    @BeforeEach
    void writeManifests() throws IOException {
        manifests(
                stream("orders", COLUMNS),
                stream("copies", COLUMNS),
                pump("copy", "INSERT INTO copies SELECT STREAM * FROM orders WHERE n IS NULL OR 100 / n > 0", ""));
    }

    private void manifests(String... documents) throws IOException {
        Files.writeString(root.resolve("pipeline.yaml"), String.join("---\n", documents));
    }

    private static String resource(String kind, String name, String spec) {
        return "apiVersion: pumphouse.io/v1alpha1\nkind: %s\nmetadata: {name: %s}\nspec: {%s}\n"
                .formatted(kind, name, spec);
    }

    private static String stream(String name, String columns) {
        return resource(
                "ForeignStream",
                name,
                "server: FILE_SERVER, columns: '%s', options: {DIRECTORY: %s, PARSER: csv, FORMATTER: csv}"
                        .formatted(columns, name));
    }

    private static String pump(String name, String sql, String more) {
        return resource("Pump", name, "sql: \"" + sql + "\", " + more);
    }

    /** The lines start on line 3 of the file. */
    private Invocation test(String lines, Object... options) throws IOException {
        Files.writeString(root.resolve("a.pumptest"), "tests:\n  - name: one\n" + lines.indent(4));
        return Invocation.of(
                Stream.concat(Stream.of("test", root), Stream.of(options)).toArray());
    }

    @Test
    void valuesAreComparedByTheirTypes() throws IOException {
        test("""
                given:
                  ORDERS:
                    - {n: 010, land: NO, price: 12.5, ts: 2026-03-02T10:00:00+01:00, ratio: 0.30000000000000004}
                    - {land: "null", tags: {b: 2, a: 1}, parts: [{id: 1}, null, {}]}
                expect:
                  copies:
                    - {LAND: 'null', tags: {a: 1, b: 2}, parts: [{id: 1}, ~, {id: null}]}
                    - {n: 10, land: "NO", price: 12.500, ts: 2 Mar 2026 09:00, ratio: 3e-1}
                """).exits(0);
    }

    @Test
    void aDiffShowsWhatIsMissingAndWhatIsNotExpected() throws IOException {
        Invocation run = test("""
                given: {orders: [{n: 1, land: "null"}, {n: 2, land: "a\\eb"}, {n: 3}, {n: 3}]}
                expect:
                  copies: [{n: 1, land: null}, {n: 3}]
                """);

        assertThat(run.exits(1).out().replace(root + "/", "")).isEqualTo("""
                FAIL  a.pumptest: one
                      a.pumptest:5: copies: 1 as expected, 1 missing (-), 3 unexpected (+)
                        - {n: 1, land: null}
                        + {n: 1, land: "null"}
                        + {n: 2, land: "a\\u001Bb"}
                        + {n: 3, land: null}
                0 tests passed, 1 failed
                """);
    }

    @Test
    void orderCountsOnlyWhenAsked() throws IOException {
        String swapped = "given: {orders: [{n: 1}, {n: 2}]}\nexpect: {copies: [{n: 2}, {n: 1}]}\n";

        test(swapped).exits(0);
        assertThat(test(swapped + "ordered: true").exits(1).out()).contains("another order; row 1");
    }

    @Test
    void rowsAfterTheLastStepThatExpectsAreUnexpected() throws IOException {
        String steps = """
                steps:
                  - {given: {orders: [{n: 1}]}, expect: {copies: [{n: 1}]}}
                  - {given: {orders: [{n: 2}]}}
                """;
        assertThat(test(steps).exits(1).out()).contains("1 unexpected", "+ {n: 2, ");
        test(steps + "expect: {copies: [{n: 2}]}").exits(0);
    }

    @Test
    void textIsNeverChangedToFitAnEncoding() throws IOException {
        manifests(
                stream("orders", "land VARCHAR").replace("PARSER", "CHARACTER_ENCODING: ISO-8859-1, PARSER"),
                stream("copies", "land VARCHAR"),
                pump("copy", "INSERT INTO copies SELECT STREAM * FROM orders", ""));
        assertThat(test("given: {orders: {text: Ω}}\nexpect: {copies: [{land: '?'}]}")
                        .exits(1)
                        .out())
                .contains("text cannot be written in ISO-8859-1");
        Files.writeString(root.resolve("a.pumptest"), "tests: [{name: é, deadLetters: []}]", ISO_8859_1);
        assertThat(Invocation.of("test", root).exits(1).err()).contains("a.pumptest is not UTF-8");
    }

    @Test
    void pipedManifestsServeEveryNamespace() throws IOException {
        String tests = "tests: [{name: one, deadLetters: []}]\n";
        Files.writeString(root.resolve("a.pumptest"), tests + "---\nnamespace: shop\n" + tests);
        assertThat(Invocation.withInput(Files.readString(root.resolve("pipeline.yaml")), "test", root, "-f", "-")
                        .exits(0)
                        .out())
                .contains("2 tests passed");
    }

    @Test
    void deadLettersMustBeExpectedOneForOne() throws IOException {
        String given = "given: {orders: {text: \"n,land\\nx,NO\\n0,SE\\n\"}}\nexpect: {copies: []}\n";

        assertThat(test(given).exits(1).out()).contains("+ {pump: copy, cause: UNPARSABLE} text line 2");
        test(given + "deadLetters: [{pump: copy}, {cause: unparsable}]").exits(0);
        assertThat(test(given + "deadLetters: [{}, {cause: LATE}]").exits(1).out())
                .contains("- {cause: LATE}", "+ {pump: copy, cause: EXPRESSION}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            given: {order: []}                            | no pump reads order; did you mean orders?
            expect: {orders: []}                          | no pump writes to orders; use one of copies
            expect: {copies: [{prise: 1}]}                | copies has no column prise; did you mean price?
            expect: {copies: [{parts: [{di: 1}]}]}        | parts has no column di
            expect: {copies: [{price: 1.001}]}            | has more digits than DECIMAL(6,2) holds
            expect: {copies: [{ts: 2026-01-01 00:00:00.0001}]} | has more digits than TIMESTAMP(3) holds
            expect: {copies: [{n: many}]}                 | n: 'many'
            expect: {copies: }                            | must be a list; an empty one is []
            expect: {copies: [], copies: []}              | given twice
            expcet: {copies: []}                          | unknown key expcet in a test; did you mean expect?
            steps: [{waitt: 1s}]                          | did you mean wait?
            steps: [{at: 2026-01-02}, {at: 2026-01-01}]   | cannot go back
            variables: {limit: 1}                         | no pump reads the variable limit
            pumps: [coppy]                                | did you mean copy?
            deadLetters: [{cause: LAET}]                  | did you mean LATE?
            given: {orders: {file: absent.csv}}           | no such file
            """)
    void aMistakeIsAnErrorAtItsLine(String line, String message) throws IOException {
        assertThat(test(line).exits(1).out()).contains("ERROR", "a.pumptest:3: ", message);
    }

    @Test
    void nothingPassesWithoutATest() throws IOException {
        assertThat(Invocation.of("test", root).exits(1).err()).contains("no tests in", "*.pumptest");
        assertThat(test("expect: {}").exits(1).out()).contains("expects nothing");
        assertThat(test("deadLetters: []", "--name", "two").exits(1).err()).contains("no test has 'two'");
        test("deadLetters: []", "--name", "ON").exits(0);
    }

    @Test
    void resultsGoToJUnitXmlAndJson() throws Exception {
        Path file = root.resolve("reports/junit.xml");
        Invocation run =
                test("given: {orders: [{land: \"<&\\uffff\"}]}\nexpect: {copies: []}", "--junit", file, "-o", "json");

        var suites = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
        assertThat(suites.getDocumentElement().getAttribute("failures")).isEqualTo("1");
        assertThat(suites.getElementsByTagName("failure").item(0).getTextContent())
                .contains("land: \"<&?\"");
        JsonNode json = new ObjectMapper().readTree(run.exits(1).out());
        assertThat(json.at("/failed").asInt()).isEqualTo(1);
        assertThat(json.at("/tests/0/status").asText()).isEqualTo("FAIL");
    }

    @Test
    void rowsPassThroughForeignStreamsAndTheErrorStream() throws IOException {
        manifests(
                stream("orders", "n INTEGER"),
                stream("between", "n INTEGER"),
                stream("sums", "n BIGINT"),
                stream("faults", "cause VARCHAR"),
                pump("first", "INSERT INTO \\\"between\\\" SELECT STREAM 12 / n FROM orders", ""),
                pump(
                        "second",
                        "INSERT INTO sums SELECT STREAM SUM(n) FROM \\\"between\\\" GROUP BY FLOOR(ROWTIME TO DAY)",
                        ""),
                pump("watch", "INSERT INTO faults SELECT STREAM error_name FROM error_stream", ""));

        test("""
                given: {orders: [{n: 2}, {n: 0}, {n: 3}]}
                expect: {sums: [{n: 10}], faults: [{cause: EXPRESSION}]}
                deadLetters: [{pump: first}]
                """).exits(0);
    }

    @Test
    void aPumpThatStopsFailsItsTest() throws IOException {
        manifests(
                stream("orders", "n INTEGER"),
                stream("copies", "n INTEGER"),
                pump("copy", "INSERT INTO copies SELECT STREAM 1 / n FROM orders", "onError: Stop"));

        assertThat(test("given: {orders: [{n: 0}]}\nexpect: {copies: []}")
                        .exits(1)
                        .out())
                .contains("did not run to the end", "onError is Stop");
    }

    @Test
    void aVariableOfAnAbsentSecretIsNeverMadeUp() throws IOException {
        manifests(
                stream("orders", "n INTEGER"),
                stream("copies", "n INTEGER"),
                pump(
                        "copy",
                        "INSERT INTO copies SELECT STREAM n + $(salt AS INTEGER) FROM orders",
                        "optionsFrom: [{secretRef: {name: absent}}]"));
        String rows = "given: {orders: [{n: 1}]}\nexpect: {copies: [{n: 8}]}\n";

        assertThat(test(rows).exits(1).out()).contains("takes salt from a Secret");
        test(rows + "variables: {SALT: 7}").exits(0);
    }

    @Test
    void aMergeComparesColumnsOfDifferentTypes() throws IOException {
        manifests(
                stream("orders", "id BIGINT, amount DECIMAL(8,3)"),
                resource("ForeignServer", "db", "type: jdbc, optionsFrom: [{secretRef: {name: absent}}]"),
                resource(
                        "ForeignStream",
                        "best",
                        "server: db, mode: Table, columns: 'id INTEGER, top DECIMAL(3,1), n SMALLINT, mean DOUBLE',"
                                + " options: {TABLE_NAME: best}"),
                pump(
                        "keep",
                        "MERGE INTO best AS t USING (SELECT STREAM * FROM orders) AS s ON t.id = s.id"
                                + " WHEN MATCHED AND t.top < s.amount AND t.n < t.top THEN UPDATE SET top = t.top + s.amount,"
                                + " mean = CASE WHEN t.mean IS NULL THEN t.n ELSE t.mean / t.n END",
                        ""));

        test("""
                given:
                  best: [{id: 1, top: 5, n: 2}, {id: 2, top: 5, n: 2, mean: 3}, {id: 3, top: 5, n: 9}]
                  orders: [{id: 1, amount: 4.999}, {id: 1, amount: 5.26}, {id: 2, amount: 6}, {id: 3, amount: 6}, {id: 4}, {id: 2, amount: 999}]
                expect:
                  best: [{id: 1, top: 10.3, mean: 2}, {id: 2, top: 11, mean: 1.5}, {id: 3, top: 5}]
                deadLetters: [{cause: REFUSED_BY_SINK}]
                """).exits(0);
    }
}
