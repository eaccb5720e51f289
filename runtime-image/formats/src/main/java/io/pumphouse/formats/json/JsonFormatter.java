package io.pumphouse.formats.json;

import io.pumphouse.formats.text.BadRecords;
import io.pumphouse.formats.text.OutputColumns;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import java.util.List;

/** Writes each row as an object on one line, with every column in order. */
final class JsonFormatter implements Formatter {
    private final byte[] separator = {'\n'};
    private final OutputColumns output;
    private final ValueWriter writer;
    private final int width;

    JsonFormatter(List<Field> fields, Options options) {
        output = new OutputColumns(fields, options);
        writer = new ValueWriter(SqlType.row(output.columns()), new Scalars(options));
        width = output.columns().size();
    }

    @Override
    public void begin(ByteOutput out) {}

    @Override
    public void format(Batch batch, int row, ByteOutput out) {
        int start = out.size();
        out.write('{');
        for (int column = 0; column < width; column++) {
            try {
                writer.writeField(column, output.vector(column, batch, row), row, out);
            } catch (BadValueException e) {
                out.resize(start);
                throw BadRecords.inColumn(output.columns().get(column).name(), e);
            }
        }
        out.write('}');
    }

    @Override
    public byte[] separator() {
        return separator;
    }
}
