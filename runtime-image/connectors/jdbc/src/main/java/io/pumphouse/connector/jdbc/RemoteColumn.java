package io.pumphouse.connector.jdbc;

import io.pumphouse.model.option.Direction;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.TroubleException;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A column as the database describes it.
 *
 * @param place in its result, from 1
 * @param typeName in lower case, except where PostgreSQL tells types apart by case
 */
record RemoteColumn(String name, int place, Family family, String typeName, int precision, int scale) {
    /** For a number whose declaration sets no limit, or one that no DECIMAL has. */
    private static final SqlType ANY_DECIMAL = SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, 12);

    /** Types that are read and written alike. */
    enum Family {
        WHOLE,
        DECIMAL,
        FLOATING,
        BOOLEAN,
        TEXT,
        BINARY,
        DATE,
        TIME,
        /** A timestamp with no zone. */
        LOCAL,
        INSTANT,
        /** Such as uuid and json, which are read and written as text. */
        OTHER;

        boolean isNumber() {
            return this == WHOLE || this == DECIMAL || this == FLOATING;
        }

        boolean isTimestamp() {
            return this == LOCAL || this == INSTANT;
        }
    }

    static List<RemoteColumn> of(ResultSetMetaData result, Dialect dialect) throws SQLException {
        List<RemoteColumn> columns = new ArrayList<>();
        for (int place = 1; place <= result.getColumnCount(); place++) {
            String given = result.getColumnTypeName(place);
            String typeName = dialect == Dialect.POSTGRES ? given : given.toLowerCase(Locale.ROOT);
            Family family = family(result.getColumnType(place), typeName, result.getPrecision(place), dialect);
            columns.add(new RemoteColumn(
                    result.getColumnLabel(place),
                    place,
                    family,
                    typeName,
                    result.getPrecision(place),
                    result.getScale(place)));
        }
        return columns;
    }

    private static Family family(int type, String name, int precision, Dialect dialect) {
        if (name.matches("timestamptz|datetimeoffset|timestamp.* with (local )?time zone")
                || (dialect == Dialect.MYSQL && name.equals("timestamp"))) {
            return Family.INSTANT;
        }
        return switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Family.WHOLE;
            case Types.NUMERIC, Types.DECIMAL -> Family.DECIMAL;
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Family.FLOATING;
            case Types.BIT, Types.BOOLEAN -> precision > 1 ? Family.OTHER : Family.BOOLEAN;
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB,
                    Types.NCLOB -> Family.TEXT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Family.BINARY;
            case Types.DATE -> Family.DATE;
            case Types.TIME -> name.equals("timetz") ? Family.OTHER : Family.TIME;
            case Types.TIMESTAMP -> Family.LOCAL;
            default -> name.matches("binary_(float|double)") ? Family.FLOATING : Family.OTHER;
        };
    }

    /** The one of this name, ignoring case unless one matches exactly. The owner is what messages call them. */
    static RemoteColumn named(String name, List<RemoteColumn> columns, String owner) {
        return columns.stream()
                .filter(column -> column.name.equalsIgnoreCase(name))
                .max(Comparator.comparing(column -> column.name.equals(name)))
                .orElseThrow(() -> TroubleException.misconfigured(
                        owner + " has no column " + name + "; add it there, or mend the name here. Its columns are "
                                + columns.stream().map(RemoteColumn::name).collect(Collectors.joining(", "))));
    }

    /** The one for each declared column, checked for the direction. */
    static List<RemoteColumn> matching(
            List<Column> declared, List<RemoteColumn> columns, String owner, Direction direction) {
        List<RemoteColumn> matched = new ArrayList<>();
        for (Column column : declared) {
            RemoteColumn remote = named(column.name(), columns, owner);
            if (!(direction == Direction.SOURCE ? remote.gives(column.type()) : remote.takes(column.type()))) {
                throw TroubleException.misconfigured("column " + column.name() + " is declared " + column.type()
                        + ", but in " + owner + " it is " + remote.typeName + "; change one of them");
            }
            matched.add(remote);
        }
        return matched;
    }

    /** As it stands in the result of selecting these. */
    RemoteColumn among(List<RemoteColumn> selected) {
        return new RemoteColumn(name, selected.indexOf(this) + 1, family, typeName, precision, scale);
    }

    /** As a stream would declare it. */
    Column declared() {
        return Column.nullable(
                name,
                switch (family) {
                    case WHOLE -> typeName.equals("bigint unsigned") ? SqlType.decimal(20, 0) : SqlType.BIGINT;
                    case DECIMAL ->
                        precision >= Math.max(1, scale) && precision <= SqlType.MAX_DECIMAL_DIGITS && scale >= 0
                                ? SqlType.decimal(precision, scale)
                                : ANY_DECIMAL;
                    case FLOATING -> typeName.equals("float4") ? SqlType.REAL : SqlType.DOUBLE;
                    case BOOLEAN -> SqlType.BOOLEAN;
                    case TEXT, OTHER -> SqlType.VARCHAR;
                    case BINARY -> SqlType.VARBINARY;
                    case DATE -> SqlType.DATE;
                    case TIME -> SqlType.TIME;
                    case LOCAL, INSTANT -> SqlType.TIMESTAMP;
                });
    }

    private boolean gives(SqlType type) {
        return switch (type.kind()) {
            case CHAR, VARCHAR -> family != Family.BINARY;
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE ->
                family.isNumber() || family == Family.BOOLEAN;
            case TIMESTAMP -> family.isTimestamp() || family == Family.DATE;
            default -> takes(type);
        };
    }

    /** The database would round a fraction away, or drop a time of day, and say nothing. */
    private boolean takes(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> family == Family.BOOLEAN || family == Family.WHOLE || family == Family.DECIMAL;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> family.isNumber();
            case DECIMAL -> family.isNumber() && (family != Family.WHOLE || type.scale() == 0);
            case REAL, DOUBLE -> family == Family.FLOATING || family == Family.DECIMAL;
            case CHAR, VARCHAR -> family == Family.TEXT || family == Family.OTHER;
            case BINARY, VARBINARY -> family == Family.BINARY;
            case DATE -> family == Family.DATE || family == Family.LOCAL;
            case TIME -> family == Family.TIME;
            case TIMESTAMP -> family.isTimestamp();
            case INTERVAL, INTERVAL_MONTHS, ARRAY, MAP, ROW -> false;
        };
    }
}
