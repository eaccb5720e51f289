package io.pumphouse.engine.function;

import io.pumphouse.engine.expression.Operations;
import io.pumphouse.model.function.DateLetters;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.StringText;
import io.pumphouse.spi.value.ValueText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ROW that a parser gives. The parser takes it first, sets fields in order, and returns false for a NULL row. */
public final class Fields {
    /** For a parser to cut its next field into. */
    final Text next = new Text();

    private List<Column> columns = List.of();
    private Vector[] vectors = new Vector[0];
    private int filled;

    public void begin(RowVector row) {
        columns = row.type.children();
        vectors = row.fields;
        filled = 0;
    }

    void add(byte[] bytes, int from, int to) {
        next.view(bytes, from, to);
        addNext(null);
    }

    /** Reads {@link #next} as the field's type. Blank text is NULL for any type but text. */
    void addNext(@Nullable DateLetters format) {
        Vector vector = vectors[filled];
        try {
            if (vector.type.kind().isText()) {
                BytesVector texts = (BytesVector) vector;
                next.store(texts);
                if (vector.type.precision() != SqlType.UNBOUNDED) {
                    StringText.setText(texts, 0, texts.arrays[0], texts.starts[0], texts.starts[0] + texts.lengths[0]);
                }
            } else if (!next.strip()) {
                setNull();
            } else if (format == null) {
                ValueText.parse(vector, 0, next.bytes, next.start, next.end);
            } else {
                ((LongVector) vector).set(0, TimeFormats.parse(format, next, vector.type));
            }
        } catch (BadValueException e) {
            throw new BadValueException("in the field " + columns.get(filled).name() + ", " + e.getMessage());
        }
        filled++;
    }

    void add(long value) {
        ((LongVector) vectors[filled++]).set(0, value);
    }

    void addNull() {
        setNull();
        filled++;
    }

    private void setNull() {
        Operations.setNull(columns.get(filled), vectors[filled], 0);
    }
}
