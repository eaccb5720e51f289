package io.pumphouse.cli.testing;

import io.pumphouse.cli.manifest.Located;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.ValueText;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a map of a test file as a row of typed values. */
final class RowValues {
    static final String ROWTIME = "ROWTIME";

    private RowValues() {}

    /** The values that a map names, by the places of their columns. */
    static Map<Integer, Located> byColumn(Located row, List<Column> columns, String owner) {
        Map<Integer, Located> values = new TreeMap<>();
        Shapes.map(row, "a row of " + owner).forEach((name, value) -> {
            int place = Column.indexOf(columns, name);
            if (place < 0) {
                throw Mistake.unknown(
                        value,
                        owner + " has no column " + name,
                        name,
                        columns.stream().map(Column::name).toList());
            }
            if (values.put(place, value) != null) {
                throw new Mistake(value, name + " is given twice, since names ignore case; keep one");
            }
        });
        return values;
    }

    static List<Column> withRowtime(List<Column> columns) {
        return Stream.concat(columns.stream(), Stream.of(Column.nullable(ROWTIME, SqlType.TIMESTAMP)))
                .toList();
    }

    /** A vector of one value; a value that is left out is NULL. */
    static Vector of(Column column, @Nullable Located value, Located row) {
        Vector vector = Vector.of(column.type());
        vector.reserve(1);
        set(vector, 0, column, value, row);
        return vector;
    }

    private static void set(Vector vector, int row, Column column, @Nullable Located value, Located parent) {
        String name = column.name();
        if (value == null || value.json().isNull()) {
            if (!column.nullable()) {
                throw new Mistake(parent, name + " is NOT NULL; give it a value");
            }
            vector.setNull(row);
        } else if (vector instanceof RowVector rows) {
            List<Column> fields = column.type().children();
            Map<Integer, Located> values = byColumn(value, fields, name);
            rows.nulls[row] = false;
            for (int i = 0; i < fields.size(); i++) {
                set(rows.fields[i], row, fields.get(i), values.get(i), value);
            }
        } else if (vector instanceof ListVector list) {
            setEntries(list, row, name, value);
        } else {
            Shapes.parsed(value, name, text -> setScalar(vector, row, text));
        }
    }

    private static void setEntries(ListVector list, int row, String name, Located value) {
        boolean isMap = list.type.kind() == TypeKind.MAP;
        int last = list.children.length - 1;
        Column element = new Column(
                name, list.type.child(last), list.type.children().get(last).nullable());
        list.begin(row);
        if (isMap) {
            Shapes.map(value, name).forEach((key, item) -> {
                int entry = list.addEntry(row);
                try {
                    setScalar(list.children[0], entry, key);
                } catch (BadValueException e) {
                    throw new Mistake(item, "a key of " + name + ": " + e.getMessage());
                }
                set(list.children[1], entry, element, item, item);
            });
        } else {
            Shapes.list(value, name).forEach(item -> set(list.children[0], list.addEntry(row), element, item, item));
        }
    }

    /** Rounding would let a test pass with a value that never came. */
    private static Vector setScalar(Vector vector, int row, String text) {
        ValueText.parse(vector, row, text);
        SqlType type = vector.type;
        SqlType finer = switch (type.kind()) {
            case DECIMAL ->
                SqlType.decimal(
                        SqlType.MAX_DECIMAL_DIGITS,
                        Math.max(type.scale(), SqlType.MAX_DECIMAL_DIGITS - type.precision() + type.scale()));
            case TIME, TIMESTAMP -> SqlType.of(type.kind(), Math.max(6, type.precision()));
            default -> type;
        };
        Vector exact = Vector.of(finer);
        exact.reserve(2);
        ValueText.parse(exact, 0, text);
        if (!finer.equals(type)) {
            ValueText.parse(exact, 1, ValueText.display(vector, row));
            if (!ValueText.display(exact, 0).equals(ValueText.display(exact, 1))) {
                throw new BadValueException("'" + text + "' has more digits than " + type + " holds; round it");
            }
        }
        return vector;
    }
}
