package io.pumphouse.spi.batch;

import io.pumphouse.model.type.SqlType;

/** ROW. A value is the same row of each field. */
public final class RowVector extends Vector {
    public final Vector[] fields;

    RowVector(SqlType type) {
        super(type);
        fields = Vector.of(type.children());
    }

    @Override
    public void reset() {
        for (Vector field : fields) {
            field.reset();
        }
    }

    @Override
    void grow(int capacity) {
        for (Vector field : fields) {
            field.reserve(capacity);
        }
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        for (int field = 0; field < fields.length; field++) {
            fields[field].copy(row, ((RowVector) source).fields[field], sourceRow);
        }
    }
}
