package io.pumphouse.formats.cell;

import io.pumphouse.formats.json.JsonText;
import io.pumphouse.formats.text.BadRecords;
import io.pumphouse.formats.text.ScalarColumn;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.StringText;
import org.jspecify.annotations.Nullable;

/** Reads a piece of text as one column's value. An ARRAY, MAP or ROW is spelled as JSON. A fault names the column. */
public final class CellReader {
    private final Column column;
    private final ScalarColumn scalars;
    private final boolean string;
    private final @Nullable JsonText nested;

    public CellReader(Column column, Scalars scalars) {
        this.column = column;
        this.scalars = new ScalarColumn(column.type(), scalars);
        TypeKind kind = column.type().kind();
        string = kind.isText() || kind.isBinary();
        nested = kind.isNested() ? new JsonText(column.type(), scalars) : null;
    }

    /**
     * A string may go on referring to the text.
     *
     * @param delimited no text means the empty string, and not NULL
     */
    public void read(Vector vector, int row, byte[] text, int from, int to, boolean delimited) {
        if (from == to && !(string && delimited)) {
            readNull(vector, row);
            return;
        }
        try {
            if (nested == null) {
                scalars.readLocal(vector, row, text, from, to, false);
            } else {
                nested.read(vector, row, text, from, to);
            }
        } catch (BadValueException e) {
            if (string || !StringText.meansNull(StringText.trimmed(text, from, to))) {
                throw BadRecords.inColumn(column.name(), e);
            }
            readNull(vector, row);
        }
    }

    public void readNull(Vector vector, int row) {
        if (!column.nullable()) {
            throw BadRecords.missing(column.name());
        }
        vector.setNull(row);
    }
}
