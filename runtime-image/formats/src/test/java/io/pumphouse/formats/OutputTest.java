package io.pumphouse.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.formats.csv.CsvFormat;
import io.pumphouse.formats.json.JsonFormat;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Format;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.ValueText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutputTest {
    private static final Options WITH_ROWTIME =
            Options.of(Map.of("FORMATTER_INCLUDE_ROWTIME", "true", "WRITE_HEADER", "true"));

    @Test
    void rowtimeComesFirstIfItIsAskedFor() {
        assertThat(write(new JsonFormat(), "id")).isEqualTo("{\"ROWTIME\":\"1970-01-01T00:00:01.500Z\",\"id\":7}");
        assertThat(write(new CsvFormat(), "id")).isEqualTo("ROWTIME,id\n1970-01-01T00:00:01.500Z,7");
    }

    @Test
    void aColumnOfThatNameIsNotDoubled() {
        assertThat(write(new JsonFormat(), "rowtime")).isEqualTo("{\"rowtime\":7}");
    }

    /** Writes the second row of a batch. */
    private static String write(Format format, String column) {
        List<Column> columns = List.of(Column.nullable(column, SqlType.INTEGER));
        Vector[] vectors = Vector.of(columns);
        vectors[0].reserve(2);
        ValueText.parse(vectors[0], 1, "7");
        Formatter formatter = format.formatter(Field.all(columns), WITH_ROWTIME);
        ByteOutput out = new ByteOutput();
        formatter.begin(out);
        formatter.format(Batch.dense(vectors, new long[] {0, 1_500_000}, 2, Origins.NONE), 1, out);
        return new String(out.toByteArray(), UTF_8);
    }
}
