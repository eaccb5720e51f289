package io.pumphouse.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoverCommandTest {
    @TempDir
    Path root;

    private String discover(String name, byte[] content, Object... more) throws IOException {
        Path file = Files.write(root.resolve(name), content);
        return Invocation.of(Stream.concat(Stream.of("discover", file, "--name", "found"), Stream.of(more))
                        .toArray())
                .exits(0)
                .out();
    }

    private String discover(String content, Object... more) throws IOException {
        return discover("sample (1).txt", content.getBytes(UTF_8), more);
    }

    static String columns(String manifest) {
        return manifest.lines()
                .dropWhile(line -> !line.equals("  columns: |"))
                .skip(1)
                .takeWhile(line -> line.startsWith("    "))
                .map(String::strip)
                .collect(Collectors.joining(" "));
    }

    /** Runs what was printed, with a pump that copies all of it to files, and gives their folder. */
    static Path copy(Path root, String manifest, String format) throws IOException {
        Path out = Files.createTempDirectory(root, "out");
        String pipeline = manifest + """
                ---
                apiVersion: pumphouse.io/v1alpha1
                kind: ForeignStream
                metadata: {name: copies}
                spec:
                  server: FILE_SERVER
                  options: {DIRECTORY: %s, FORMATTER: %s}
                  columns: |
                    %s
                ---
                apiVersion: pumphouse.io/v1alpha1
                kind: Pump
                metadata: {name: copy}
                spec: {state: Started, sql: INSERT INTO copies SELECT STREAM * FROM found}
                """.formatted(out, format, columns(manifest));
        Invocation run = Invocation.withInput(pipeline, "run", "--once", "-f", "-");
        assertThat(run.exitCode()).as(manifest + run.err()).isZero();
        return out;
    }

    private List<String> rows(String manifest) throws IOException {
        return Workspace.finishedLines(copy(root, manifest, "json"));
    }

    @Test
    void aSpreadsheetsExportIsReadAsItWasMeant() throws IOException {
        String manifest = discover("export.csv", """
                Sales, all shops;;;;;\r
                \r
                Order ID;Zip;Beløp (kr);Sold;Due;Note\r
                1;0150;1.234,50;31.01.2026 09:05;03/04/2026;"a;b"\r
                2;5003;7,25;01.02.2026 10:00;05/06/2026;\r
                """.getBytes(ISO_8859_1));

        assertThat(columns(manifest))
                .isEqualTo(
                        "Order_ID BIGINT, Zip VARCHAR, \"Beløp_(kr)\" DECIMAL(18,2), Sold TIMESTAMP, Due VARCHAR, Note VARCHAR");
        assertThat(manifest)
                .contains("Due may have its day or its month first", "rowtime: {column: Sold, lateness: 5s}");
        assertThat(rows(manifest).get(0))
                .isEqualTo("{\"Order_ID\":1,\"Zip\":\"0150\",\"Beløp_(kr)\":1234.50,\"Sold\":\"2026-01-31T09:05:00Z\","
                        + "\"Due\":\"03/04/2026\",\"Note\":\"a;b\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7 / -12                           | BIGINT
            7 / 007                           | VARCHAR
            4111111111111111 / 1              | VARCHAR
            +4712345678 / 12                  | VARCHAR
            12e4 / 1                          | VARCHAR
            1.5 / 2                           | DECIMAL(18,4)
            1.5e-3 / 2                        | DOUBLE
            0.30000000000000004 / 1.5         | DOUBLE
            0.10000000000000001 / 1.5         | DOUBLE
            1.123456789012345678 / 2          | DECIMAL(38,21)
            1.123456789012345678 / 1.5e-3     | VARCHAR
            1.5e-400 / 1                      | VARCHAR
            "2026-01-31 10:00:00,1234567"     | TIMESTAMP(9)
            "1,234" / 7                       | VARCHAR
            "1,234.50" / 7.00                 | DECIMAL(18,2)
            TRUE / false / NULL               | BOOLEAN
            NO / Y                            | VARCHAR
            2026-01-31 / 2026-02-01           | DATE
            2026-01-31 / 2026-02-30           | VARCHAR
            01/31/2026 / 02/01/2026           | DATE
            2026-01-31T10:00:00.123456789Z    | TIMESTAMP(9)
            10:00:01                          | TIME
            """)
    void aTypeChangesNoValue(String values, String type) throws IOException {
        String csv = "id,v\n1," + values.replace(" / ", "\n2,") + "\n";

        assertThat(columns(discover(csv))).isEqualTo("id BIGINT, v " + type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.2;1,250    | DECIMAL(18,4), v VARCHAR
            7;1.250      | BIGINT, v VARCHAR
            8,10;1.250   | DECIMAL(18,2), v BIGINT
            8.10;1.250   | DECIMAL(18,2), v DECIMAL(18,3)
            "8,10",1.250 | DECIMAL(18,2), v VARCHAR
            8.10,"1,250" | DECIMAL(18,2), v BIGINT
            """)
    void anotherColumnSettlesThousandsOnlyIfTheSeparatorAgrees(String row, String types) throws IOException {
        String header = row.contains(";") ? "a;v\n" : "a,v\n";
        assertThat(columns(discover(header + row + "\n"))).isEqualTo("a " + types);
    }

    @Test
    void noFieldOrDigitOfJsonIsLost() throws IOException {
        assertThat(columns(discover("""
                {"mean": NaN, "id": 9007199254740993, "n": 1,}
                {"mean": 1.5, "id": 1e3}
                """))).isEqualTo("mean DOUBLE, id VARCHAR, n BIGINT");
    }

    @Test
    void theStreamIsInTheNamespaceThatWasNamed() throws IOException {
        assertThat(discover("a\n1\n", "-n", "shop")).contains("  name: found\n  namespace: shop\n");
        assertThat(discover("a\n1\n")).doesNotContain("namespace");
    }

    @Test
    void onlyACountInTheGivenUnitWithTheNameOfATimeIsOne() throws IOException {
        String csv = "createdAt,ts,update_id,candidate\n1769867100123,1769867100,1769867100123,1769867100123\n";
        assertThat(columns(discover(csv, "--option", "TIMESTAMP_FORMAT=EPOCH_MILLIS")))
                .isEqualTo("createdAt TIMESTAMP, ts BIGINT, update_id BIGINT, candidate BIGINT");
    }

    @Test
    void aTimeThatStandsStillOrIsYetToComeIsNoRowtime() throws IOException {
        assertThat(discover("""
                exported,due,ts
                2020-02-01 00:00:00,2999-01-01 00:00:00,2020-01-01 10:00:01
                2020-02-01 00:00:00,2999-01-02 00:00:00,2020-01-01 10:00:00
                """)).contains("rowtime: {column: ts,");
    }

    @Test
    void optionsSettleWhatIsInDoubt() throws IOException {
        assertThat(columns(discover("n,due\n1,03/04/2026\n", "--option", "date_format=d/M/yyyy")))
                .isEqualTo("n BIGINT, due DATE");
        assertThat(columns(discover("{\"ts\": 1769867100}", "--option", "TIMESTAMP_FORMAT=EPOCH_SECONDS")))
                .isEqualTo("ts TIMESTAMP");
        assertThat(columns(discover("{\"data\": [{\"a\": 1}]}", "--option", "ROW_PATH=$.data")))
                .isEqualTo("a BIGINT");
        assertThat(columns(discover("1,a\n2,b\n"))).isEqualTo("column_1 BIGINT, column_2 VARCHAR");
    }

    @Test
    void namesThatCannotBeUsedAreReplaced() throws IOException {
        assertThat(rows(discover("a,a,,rowtime\n1,2,3,4\n")))
                .containsExactly("{\"a\":1,\"data_a\":2,\"column_3\":3,\"data_rowtime\":4}");
    }

    @Test
    void packedJsonKeepsItsNesting() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write("""
                    [{"id": "7", "ROWTIME": 1, "to": {"post code": 12}, "lines": [{"n": 1.25}], "any": 1},
                     {"id": "8", "any": {"x": 1}, "none": null}]
                    """.getBytes(UTF_8));
        }
        String manifest = discover("orders.json.gz", packed.toByteArray());

        assertThat(columns(manifest))
                .isEqualTo(
                        "id VARCHAR, data_ROWTIME BIGINT, to ROW(\"post code\" BIGINT), lines ROW(n DECIMAL(18,2)) ARRAY,"
                                + " any VARCHAR, none VARCHAR");
        assertThat(rows(manifest).get(0)).contains("\"data_ROWTIME\":1,\"to\":{\"post code\":12}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"avro", "parquet", "orc"})
    void aFileThatDeclaresItsColumnsGivesThem(String format) throws IOException {
        String json = discover("{\"ts\": \"2026-01-31T10:00:00Z\", \"n\": 1, \"price\": 1.25, \"tags\": [\"a\"]}");
        try (Stream<Path> files = Files.list(copy(root, json, format))) {
            String manifest =
                    discover("written", Files.readAllBytes(files.findFirst().orElseThrow()));

            assertThat(columns(manifest)).isEqualTo(columns(json));
            assertThat(manifest).contains("PARSER: " + format, "From 1 row.", "rowtime: {column: ts");
        }
    }

    @Test
    void whatCannotBeReadIsSaid() throws IOException {
        assertThat(discover("a,b\n1,2\n3\n4,5\n")).contains("1 record would be dead letters, the first at line 3");
        assertThat(discover("// exported\n{\"a\": 1}\n")).contains("PARSER: json", "the first at line 1");
        Path file = Files.writeString(root.resolve("empty.csv"), "");
        assertThat(Invocation.of("discover", file).exits(1).err()).contains("it is empty");
        assertThat(Invocation.of("discover", "--table", "t").exits(1).err()).contains("--option URL=");
        Files.writeString(file, "[1,\"a\"]\n[2,\"b\"]\n");
        assertThat(Invocation.of("discover", file).exits(1).err()).contains("its lines are JSON arrays");
        Files.writeString(file, "<rows/>");
        assertThat(Invocation.of("discover", file).exits(1).err()).contains("neither CSV nor JSON");
        assertThat(Invocation.of("discover", file, "--option", "SEPERATOR=;")
                        .exits(1)
                        .err())
                .contains("SEPARATOR");
    }

    private static final List<String> NAMES =
            List.of("id", "Order Date", "price (€)", "select", "a\"b", "it's", "#n", "x:y", "ID", "id", "größe", "no");
    private static final List<List<String>> VALUES = List.of(
            List.of("1", "-20", ""),
            List.of("007", "12"),
            List.of("1.5", "22.125", "NULL"),
            List.of("1,5", "3"),
            List.of("2026-01-31", "2026-13-01"),
            List.of("31/01/2026", "01/02/2026"),
            List.of("1/31/2026 1:05 PM", "2/1/2026 11:00 AM"),
            List.of("2026-01-31T10:00:00+01:00", "2026-01-31 09:00:07.5"),
            List.of("true", "FALSE"),
            List.of("plain", "a,b;c", "two\nlines", "say \"hi\""),
            List.of("99999999999999999999", "1e400"));

    @Property(tries = 12, seed = "1", shrinking = ShrinkingMode.OFF)
    void whatItPrintsReadsEveryRowOfTheSample(@ForAll Random random) throws IOException {
        root = Files.createTempDirectory("discover");
        try {
            int width = 2 + random.nextInt(5);
            List<String> names =
                    Stream.generate(() -> pick(NAMES, random)).limit(width).toList();
            List<List<String>> kinds = Stream.generate(() -> pick(VALUES, random))
                    .limit(width - 1L)
                    .toList();
            List<List<String>> table = new ArrayList<>(List.of(names));
            for (int row = 0; row < 5; row++) {
                table.add(Stream.concat(Stream.of("" + row), kinds.stream().map(kind -> pick(kind, random)))
                        .toList());
            }
            String text = random.nextInt(3) == 0 ? json(table) : csv(table, random);

            assertThat(rows(discover(text))).as(text).hasSize(5);
        } finally {
            try (Stream<Path> paths = Files.walk(root)) {
                paths.sorted(Comparator.reverseOrder())
                        .forEach(path -> path.toFile().delete());
            }
        }
    }

    private static String csv(List<List<String>> table, Random random) {
        String separator = pick(List.of(",", ";", "\t", "|"), random);
        return pick(List.of("", "\uFEFF"), random)
                + pick(List.of("", "Report of March\n", "Report, March\n\n"), random)
                + table.stream()
                        .map(row -> row.stream()
                                .map(cell -> cell.contains(separator) || cell.matches("(?s).*[\"\n].*")
                                        ? '"' + cell.replace("\"", "\"\"") + '"'
                                        : cell)
                                .collect(Collectors.joining(separator)))
                        .collect(Collectors.joining(pick(List.of("\n", "\r\n"), random)));
    }

    private static String json(List<List<String>> table) {
        StringBuilder lines = new StringBuilder();
        for (List<String> row : table.subList(1, table.size())) {
            ObjectNode record = JsonNodeFactory.instance.objectNode();
            for (int i = 0; i < row.size(); i++) {
                String cell = row.get(i);
                record.set(
                        table.get(0).get(i),
                        cell.matches("-?[1-9][\\d.e]*")
                                ? record.numberNode(new BigDecimal(cell))
                                : record.textNode(cell));
            }
            lines.append(record).append('\n');
        }
        return lines.toString();
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
