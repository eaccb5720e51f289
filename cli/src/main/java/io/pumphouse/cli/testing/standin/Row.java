package io.pumphouse.cli.testing.standin;

import io.pumphouse.engine.codec.StoredRow;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.batch.Vector;
import java.util.List;

/**
 * One row that owns its values.
 *
 * @param values each holds one, at place 0
 */
public record Row(Vector[] values, long rowtime) {
    static Row copyOf(List<Column> columns, Batch batch, int row) {
        return new Row(StoredRow.of(columns, batch, row).batch().columns(), batch.rowtimes()[row]);
    }

    /** Takes as many of its values as the buffer has columns. */
    void addTo(RowBuffer rows) {
        int row = rows.begin();
        for (int column = 0; column < rows.columns.length; column++) {
            rows.columns[column].copy(row, values[column], 0);
        }
        rows.acceptValues(Long.BYTES);
    }
}
