package io.pumphouse.engine.codec;

import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Gives stored rows the columns that their stream has now. Columns are matched by name, and a new one is NULL. */
public final class ColumnMapping {
    private final List<Column> wanted;
    private final int[] places;

    private ColumnMapping(List<Column> wanted, int[] places) {
        this.wanted = wanted;
        this.places = places;
    }

    /** Empty when a column's type has changed, or one that is NOT NULL was not. */
    public static Optional<ColumnMapping> between(List<Column> stored, List<Column> wanted) {
        int[] places = new int[wanted.size()];
        for (int i = 0; i < places.length; i++) {
            Column column = wanted.get(i);
            places[i] = stored.equals(wanted) ? i : Column.indexOf(stored, column.name());
            if (places[i] < 0 ? !column.nullable() : !holds(column, stored.get(places[i]))) {
                return Optional.empty();
            }
        }
        return Optional.of(new ColumnMapping(wanted, places));
    }

    private static boolean holds(Column wanted, Column stored) {
        SqlType to = wanted.type();
        SqlType from = stored.type();
        boolean longerText =
                to.kind() == TypeKind.VARCHAR && from.kind() == TypeKind.VARCHAR && to.precision() >= from.precision();
        boolean widerInteger =
                to.kind().isInteger() && from.kind().isInteger() && to.kind().compareTo(from.kind()) >= 0;
        return (to.equals(from) || longerText || widerInteger) && (wanted.nullable() || !stored.nullable());
    }

    public Batch apply(Batch batch) {
        Vector[] columns = new Vector[places.length];
        for (int i = 0; i < places.length; i++) {
            if (places[i] >= 0) {
                columns[i] = batch.columns()[places[i]];
            } else {
                columns[i] = Vector.of(wanted.get(i).type());
                columns[i].reserve(batch.extent());
                Arrays.fill(columns[i].nulls, true);
            }
        }
        return batch.withColumns(columns);
    }
}
