package io.pumphouse.importer.query;

import io.pumphouse.model.plan.ErrorStream;
import io.pumphouse.model.type.SqlType;
import java.util.List;
import java.util.stream.Collectors;

/** SQLstream's ALL_TRACE, as a query of error_stream. */
final class TraceColumns {
    private record Traced(String name, SqlType type, String value) {
        static Traced kept(String name, SqlType type) {
            return new Traced(name, type, name);
        }

        static Traced lacking(String name, SqlType type) {
            return new Traced(name, type, "CAST(NULL AS " + type + ")");
        }
    }

    private static final List<Traced> COLUMNS = List.of(
            Traced.kept("ERROR_TIME", SqlType.TIMESTAMP),
            Traced.kept("ERROR_LEVEL", SqlType.varchar(10)),
            new Traced("IS_ERROR", SqlType.BOOLEAN, "TRUE"),
            Traced.lacking("ERROR_CLASS", SqlType.INTEGER),
            Traced.kept("ERROR_NAME", SqlType.varchar(32)),
            Traced.lacking("SQL_STATE", SqlType.varchar(5)),
            Traced.kept("MESSAGE", SqlType.VARCHAR),
            Traced.lacking("THREAD_ID", SqlType.INTEGER),
            Traced.lacking("SESSION_ID", SqlType.INTEGER),
            Traced.lacking("STATEMENT_ID", SqlType.INTEGER),
            Traced.lacking("GRAPH_ID", SqlType.INTEGER),
            Traced.lacking("NODE_ID", SqlType.INTEGER),
            Traced.lacking("XO_NAME", SqlType.varchar(128)),
            Traced.lacking("ERROR_REPORTER", SqlType.varchar(256)),
            Traced.lacking("ERROR_SQL", SqlType.varchar(256)),
            Traced.lacking("ERROR_BACKTRACE", SqlType.varchar(4096)),
            Traced.kept("DATA_ROWTIME", SqlType.TIMESTAMP),
            new Traced("DATA_ROW", SqlType.VARBINARY, "FROM_HEX(DATA_ROW)"),
            new Traced("SOURCE_POSITION_KEY", SqlType.VARCHAR, "ORIGIN"),
            Traced.lacking("PUMP_DB", SqlType.varchar(128)),
            Traced.lacking("PUMP_SCHEMA", SqlType.varchar(128)),
            Traced.kept("PUMP_NAME", SqlType.VARCHAR));

    private TraceColumns() {}

    static List<Field> fields() {
        return COLUMNS.stream()
                .map(column -> Field.of(column.name(), Value.of(column.type())))
                .toList();
    }

    static String query(String indent) {
        return COLUMNS.stream()
                .map(column -> indent
                        + indent
                        + column.value()
                        + (column.value().equals(column.name()) ? "" : " AS " + column.name()))
                .collect(Collectors.joining(
                        ",\n", "SELECT STREAM\n", "\n" + indent + "FROM " + Sources.spell(ErrorStream.NAME)));
    }
}
