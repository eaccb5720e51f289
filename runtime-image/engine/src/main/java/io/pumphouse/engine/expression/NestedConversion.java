package io.pumphouse.engine.expression;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import java.util.stream.IntStream;

/** Converts an ARRAY, a MAP or a ROW part by part. */
final class NestedConversion implements Conversion {
    private final SqlType target;
    private final Conversion[] parts;

    NestedConversion(SqlType source, SqlType target, boolean cuts) {
        this.target = target;
        parts = IntStream.range(0, target.children().size())
                .mapToObj(part -> Conversion.of(source.child(part), target.child(part), cuts))
                .toArray(Conversion[]::new);
    }

    @Override
    public void apply(Vector from, int row, Vector to, int toRow) {
        if (from instanceof ListVector list) {
            ListVector result = (ListVector) to;
            result.begin(toRow);
            for (int entry = 0; entry < list.lengths[row]; entry++) {
                convertParts(list.children, list.starts[row] + entry, result.children, result.addEntry(toRow));
            }
        } else {
            to.nulls[toRow] = false;
            convertParts(((RowVector) from).fields, row, ((RowVector) to).fields, toRow);
        }
    }

    private void convertParts(Vector[] from, int row, Vector[] to, int toRow) {
        for (int part = 0; part < parts.length; part++) {
            if (from[part].nulls[row]) {
                Operations.setNull(target.children().get(part), to[part], toRow);
            } else {
                parts[part].apply(from[part], row, to[part], toRow);
            }
        }
    }
}
