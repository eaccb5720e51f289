package io.pumphouse.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.formats.csv.CsvFormat;
import io.pumphouse.formats.json.JsonFormat;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Format;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.batch.Origins.Origin;
import io.pumphouse.spi.batch.RowBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each record is read as a file or as a message while its id is an INTEGER, and again once that is a VARCHAR. */
class ReplayTest {
    private static final Format JSON = new JsonFormat();
    private static final Format CSV = new CsvFormat();
    private static final Column CITY = Column.nullable("city", SqlType.VARCHAR);
    private static final List<Column> BEFORE = List.of(Column.nullable("id", SqlType.INTEGER), CITY);
    private static final List<Column> MENDED = List.of(Column.nullable("id", SqlType.VARCHAR), CITY);
    private static final Options LATIN = Options.of(Map.of("CHARACTER_ENCODING", "windows-1252"));

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRowIsReadUnderTheHeaderThatItStoodUnder(boolean file) {
        byte[] joined = "city;id\nOslo;1\nRome;x\nid,city\n2,Bern\ny,Riga\n".getBytes(UTF_8);
        assertThat(again(CSV, read(CSV, joined, Options.NONE, file), Options.NONE))
                .containsExactly("1|Oslo", "2|Bern", "x|Rome", "y|Riga");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void textIsDecodedOnce(boolean file) {
        String text = "x,Malm\u00f6\n";
        for (RowBuffer rows : List.of(
                read(CSV, text.getBytes(ISO_8859_1), LATIN, file),
                read(CSV, text.getBytes(UTF_16), LATIN, file),
                read(CSV, text.getBytes(ISO_8859_1), Options.NONE, file))) {
            assertThat(again(CSV, rows, LATIN)).containsExactly("x|Malm\u00f6");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anElementOfAnArrayStandsAlone(boolean file) {
        byte[] array = "[{\"id\":\"x\"},\n{\"id\":1}]".getBytes(UTF_8);
        assertThat(again(JSON, read(JSON, array, Options.NONE, file), Options.NONE))
                .containsExactly("1|NULL", "x|NULL");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyARecordThatWasCutIsMarkedSo(boolean file) {
        byte[] text = ("x,a\n1," + "b".repeat(50) + "\n").getBytes(UTF_8);
        assertThat(read(CSV, text, Options.of(Map.of("MAX_RECORD_SIZE", "20")), file)
                        .rejected())
                .map(RowBuffer.Rejected::whole)
                .containsExactly(true, false);
    }

    private static RowBuffer read(Format format, byte[] input, Options options, boolean file) {
        RowBuffer rows = new RowBuffer(BEFORE);
        Parser parser = format.parser(Field.all(BEFORE), options);
        if (file) {
            parser.parseStream(input, 0, input.length, true, rows);
        } else {
            parser.parseMessage(input, 0, input.length, rows);
        }
        return rows;
    }

    /** The good rows, which a step may yet reject, and then the bad ones. */
    private static List<String> again(Format format, RowBuffer first, Options options) {
        Stream<Origin> good =
                IntStream.range(0, first.size()).mapToObj(row -> first.of(row).orElseThrow());
        RowBuffer rows = new RowBuffer(MENDED);
        Stream.concat(good, first.rejected().stream().map(RowBuffer.Rejected::origin))
                .forEach(origin ->
                        format.parser(Field.all(MENDED), options).parseAgain(origin.raw(), origin.context(), rows));
        assertThat(rows.rejected()).isEmpty();
        return Reading.of(rows).rows();
    }
}
