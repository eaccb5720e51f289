package io.pumphouse.model.plan;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.List;

/** The stream {@code error_stream} of each namespace: the dead letters of that namespace's members in the reader's runtime. */
public final class ErrorStream {
    public static final String NAME = "error-stream";

    /** Stands in {@link ForeignPlan#connector()}; the host itself provides this source. */
    public static final String CONNECTOR = "errors";

    public static final List<Column> COLUMNS = List.of(
            Column.notNull("ERROR_TIME", SqlType.TIMESTAMP),
            Column.notNull("ERROR_LEVEL", SqlType.varchar(10)),
            Column.notNull("ERROR_NAME", SqlType.varchar(32)),
            Column.notNull("MESSAGE", SqlType.VARCHAR),
            Column.nullable("DATA_ROWTIME", SqlType.TIMESTAMP),
            Column.notNull("DATA_ROW", SqlType.VARCHAR),
            Column.notNull("PUMP_NAME", SqlType.VARCHAR),
            Column.notNull("ORIGIN", SqlType.VARCHAR));

    private ErrorStream() {}

    public static StreamPlan in(String namespace) {
        return new StreamPlan(
                new QualifiedName(namespace, NAME),
                COLUMNS,
                RowtimePlan.ARRIVAL,
                new ForeignPlan(CONNECTOR, null, Options.NONE));
    }
}
