package io.pumphouse.formats.text;

import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.util.ArrayList;
import java.util.List;

/** What a formatter writes: the fields, after ROWTIME if the options ask for it. */
public final class OutputColumns {
    private static final Column ROWTIME = Column.notNull("ROWTIME", SqlType.TIMESTAMP);
    private static final int NOT_IN_BATCH = -1;

    private final List<Column> columns = new ArrayList<>();
    private final int[] indexes;
    private final LongVector rowtimes = (LongVector) Vector.of(ROWTIME.type());

    public OutputColumns(List<Field> fields, Options options) {
        List<Field> written = new ArrayList<>(fields);
        if (options.flag(TextOptions.FORMATTER_INCLUDE_ROWTIME)
                && fields.stream().noneMatch(field -> field.column().name().equalsIgnoreCase(ROWTIME.name()))) {
            written.add(0, new Field(NOT_IN_BATCH, ROWTIME, true));
        }
        written.forEach(field -> columns.add(field.column()));
        indexes = written.stream().mapToInt(Field::index).toArray();
    }

    public List<Column> columns() {
        return columns;
    }

    /** A vector that holds this column's value at the row. */
    public Vector vector(int column, Batch batch, int row) {
        if (indexes[column] != NOT_IN_BATCH) {
            return batch.columns()[indexes[column]];
        }
        rowtimes.reserve(row + 1);
        rowtimes.set(row, batch.rowtimes()[row]);
        return rowtimes;
    }
}
