package io.pumphouse.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.formats.json.JsonFormat;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Format;
import io.pumphouse.spi.batch.Origins.Origin;
import io.pumphouse.spi.batch.RowBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathTest {
    private static final Format JSON = new JsonFormat();
    private static final List<Column> COLUMNS =
            List.of(Column.nullable("a", SqlType.VARCHAR), Column.nullable("b", SqlType.INTEGER));
    private static final String RECORD = """
            {"id": "s\\u00e9", "none": [], "one": {"v": 0}, "t": ["x", "y", "z"], "pairs": [["p", 1], ["q", -2.0]],
             "r": [{"n": "k", "V": 1, "in": [5, 6]}, {"n": "l", "v": 2, "in": []}]}""";

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            $;          $.id;        $.r[0:].v;      sé|1 sé|2
            $;          $.r[*].n;    $.r[0:].v;      k|1 l|2
            $;          $.r[*].n;    $.r[*].in[*];   k|5 k|6 l|NULL
            $;          $.t[*];      $.r[*].v;       x|1 y|2 z|NULL
            $;          $.t[1:2];    $.none[*];      y|NULL
            $;          $.t[-1];     $.r[0].in[1];   z|6
            $;          $.t[3];      $.one[*].v;     NULL|0
            $;          $..n;        $..['v'];       k|0
            $[*];       $[*].t[0];   $.r..v;         x|1
            $.r;        $.n;         $.v;            k|1 l|2
            $.r[*];     $.r[*].n;    $.in[0];        k|5 l|NULL
            $.r[*].in;  $;           $;              5|5 6|6
            $.pairs;    $[0];        $[1];           p|1 q|-2
            $.one;      $;           $.v;            {"v": 0}|0
            """)
    void pathsLeadToRows(String rowPath, String a, String b, String expected) {
        Reading reading = read(RECORD, Map.of("ROW_PATH", rowPath, "a_PATH", a, "b_PATH", b));
        assertThat(reading.rejected()).isEmpty();
        assertThat(String.join(" ", reading.rows())).isEqualTo(expected);
    }

    @Test
    void aSearchGivesTheSameAmongFlatAndNestedRecords() {
        Reading reading = read("""
                {"A": "flat", "b": 1}
                {"a": "own", "in": {"a": "inner", "b": 2}}
                {"in": [{"a": "listed"}], "b": 3}
                {"a": "flat again"}
                {"a": "bad", "b": "x"}
                {"in": {"b": 4}}
                """, Map.of("a_PATH", "$..a", "b_PATH", "$..b"));
        assertThat(reading.rows()).containsExactly("flat|1", "own|2", "listed|3", "flat again|NULL", "NULL|4");
        assertThat(reading.rejected()).singleElement().asString().contains("is not a number");
    }

    @Test
    void searchesThatDifferOnlyInCaseBothFindAMemberOfAFlatRecord() {
        assertThat(read("{\"n\": 1}", Map.of("a_PATH", "$..n", "b_PATH", "$..N"))
                        .rows())
                .containsExactly("1|1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "$.", "$a", "$.a[?(@.b)]", "$.*", "$...a", "$.a[1,2]"})
    void otherPathsAreRefused(String path) {
        assertThat(OptionType.JSON_PATH.accepts(path)).isFalse();
    }

    @Test
    void aRowPathThatFindsNoRowsSaysSoUnlessTheArrayIsEmpty() {
        assertThat(read(RECORD, Map.of("ROW_PATH", "$.none"))).isEqualTo(new Reading(List.of(), List.of()));
        assertThat(read(RECORD, Map.of("ROW_PATH", "$.rows")).rejected())
                .singleElement()
                .asString()
                .contains("ROW_PATH finds nothing");
        assertThat(read(RECORD, Map.of("ROW_PATH", "$.id")).rejected())
                .singleElement()
                .asString()
                .contains("not an object");
        assertThatThrownBy(() -> read(RECORD, Map.of("ROW_PATH", "$[0]"))).hasMessageContaining("top-level array");
    }

    @Test
    void aBadElementCostsItsOwnRowUnderRowPathAndElseItsRecord() {
        String text = "{\"r\":[{\"b\":1},{\"b\":\"x\"},{\"b\":3}]}";
        Reading rows = read(text, Map.of("ROW_PATH", "$.r"));
        assertThat(rows.rows()).containsExactly("NULL|1", "NULL|3");
        assertThat(rows.rejected()).singleElement().asString().startsWith("1 <{\"b\":\"x\"}> b: ");
        Reading record = read(text, Map.of("b_PATH", "$.r[*].b"));
        assertThat(record.rows()).isEmpty();
        assertThat(record.rejected()).singleElement().asString().startsWith("1 <" + text + "> b: ");
    }

    @Test
    void anEnvelopeIsNotTakenForARowOfNulls() {
        String text = "{\"n\":2,\"the data\":{\"r\":[\n{\"b\":1},\n{\"b\":\"x\"}]}}\n";
        Reading plain = read(text + "{\"n\":{\"other\":1}}", Map.of());
        assertThat(plain.rows()).containsExactly("NULL|NULL");
        assertThat(plain.rejected()).singleElement().asString().contains("set ROW_PATH to $['the data'].r[*],");
        Reading mended = read(text, Map.of("ROW_PATH", "$['the data'].r[*]"));
        assertThat(mended.rows()).containsExactly("NULL|1");
        assertThat(mended.rejected()).singleElement().asString().startsWith("3 <");
    }

    @ParameterizedTest
    @CsvSource({"$, $.r[*].in[*], 3", "$.r, $.in[*], 3", "$.r, $.v, 2"})
    void aRowIsReplayedWithoutItsSiblings(String rowPath, String b, int count) {
        Options options = Options.of(Map.of("ROW_PATH", rowPath, "b_PATH", b));
        RowBuffer first = new RowBuffer(COLUMNS);
        JSON.parser(Field.all(COLUMNS), options).parseMessage(RECORD.getBytes(UTF_8), 0, RECORD.length(), first);
        RowBuffer again = new RowBuffer(COLUMNS);
        for (int row = 0; row < count; row++) {
            Origin origin = first.of(row).orElseThrow();
            JSON.parser(Field.all(COLUMNS), options).parseAgain(origin.raw(), origin.context(), again);
        }
        assertThat(Reading.of(again)).isEqualTo(Reading.of(first));
    }

    @Test
    void anUnusedColumnStillGivesItsRows() {
        List<Field> fields = List.of(new Field(0, COLUMNS.get(0), false), new Field(1, COLUMNS.get(1), false));
        RowBuffer rows = new RowBuffer(COLUMNS);
        JSON.parser(fields, Options.of(Map.of("a_PATH", "$.t[*]")))
                .parseMessage(RECORD.getBytes(UTF_8), 0, RECORD.length(), rows);
        assertThat(rows.size()).isEqualTo(3);
    }

    @Test
    void aRecordMayGiveOnlySoManyRows() {
        byte[] text = ("{\"b\":[" + "1,".repeat(100_000) + "1]}").getBytes(UTF_8);
        assertThat(Reading.of(JSON, COLUMNS, Map.of("b_PATH", "$.b[*]"), text, text.length, false)
                        .rejected())
                .singleElement()
                .asString()
                .endsWith("name the array in ROW_PATH");
    }

    private static Reading read(String text, Map<String, String> options) {
        return Reading.atEveryCut(JSON, COLUMNS, options, text.getBytes(UTF_8));
    }
}
