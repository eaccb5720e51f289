package io.pumphouse.model.type;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A SQL type, without its nullability.
 *
 * @param precision digits of a DECIMAL, fraction digits of a TIME or TIMESTAMP, length of a string, or {@link IntervalUnits}
 * @param children an ARRAY's element, a MAP's key and value, or a ROW's fields
 */
public record SqlType(TypeKind kind, int precision, int scale, List<Column> children) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;
    public static final int MAX_DECIMAL_DIGITS = 38;
    public static final int MAX_LONG_DIGITS = 18;

    public static final SqlType BOOLEAN = of(TypeKind.BOOLEAN, 0);
    public static final SqlType TINYINT = of(TypeKind.TINYINT, 0);
    public static final SqlType SMALLINT = of(TypeKind.SMALLINT, 0);
    public static final SqlType INTEGER = of(TypeKind.INTEGER, 0);
    public static final SqlType BIGINT = of(TypeKind.BIGINT, 0);
    public static final SqlType REAL = of(TypeKind.REAL, 0);
    public static final SqlType DOUBLE = of(TypeKind.DOUBLE, 0);
    public static final SqlType VARCHAR = of(TypeKind.VARCHAR, UNBOUNDED);
    public static final SqlType VARBINARY = of(TypeKind.VARBINARY, UNBOUNDED);
    public static final SqlType DATE = of(TypeKind.DATE, 0);
    public static final SqlType TIME = of(TypeKind.TIME, 6);
    public static final SqlType TIMESTAMP = of(TypeKind.TIMESTAMP, 6);
    public static final SqlType INTERVAL = of(TypeKind.INTERVAL, 0);
    public static final SqlType INTERVAL_MONTHS = of(TypeKind.INTERVAL_MONTHS, 0);

    public static SqlType of(TypeKind kind, int precision) {
        return new SqlType(kind, precision, 0, List.of());
    }

    public static SqlType decimal(int precision, int scale) {
        return new SqlType(TypeKind.DECIMAL, precision, scale, List.of());
    }

    public static SqlType varchar(int length) {
        return of(TypeKind.VARCHAR, length);
    }

    public static SqlType array(SqlType element) {
        return new SqlType(TypeKind.ARRAY, 0, 0, List.of(Column.nullable("element", element)));
    }

    public static SqlType map(SqlType key, SqlType value) {
        return new SqlType(TypeKind.MAP, 0, 0, List.of(Column.notNull("key", key), Column.nullable("value", value)));
    }

    public static SqlType row(List<Column> fields) {
        return new SqlType(TypeKind.ROW, 0, 0, List.copyOf(fields));
    }

    public SqlType child(int index) {
        return children.get(index).type();
    }

    /** Whether some values of this DECIMAL do not fit a long. */
    public boolean isWideDecimal() {
        return kind == TypeKind.DECIMAL && precision > MAX_LONG_DIGITS;
    }

    public boolean isNanoTimestamp() {
        return kind == TypeKind.TIMESTAMP && precision > 6;
    }

    /** As a user would declare it. */
    @Override
    public String toString() {
        return switch (kind) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, INTERVAL -> kind.name();
            case INTERVAL_MONTHS -> "INTERVAL MONTH";
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case CHAR, VARCHAR, BINARY, VARBINARY ->
                precision == UNBOUNDED ? kind.name() : kind + "(" + precision + ")";
            case TIME, TIMESTAMP -> precision == 6 ? kind.name() : kind + "(" + precision + ")";
            case ARRAY -> "ARRAY<" + child(0) + ">";
            case MAP -> "MAP<" + child(0) + ", " + child(1) + ">";
            case ROW -> children.stream().map(Column::toString).collect(Collectors.joining(", ", "ROW(", ")"));
        };
    }
}
