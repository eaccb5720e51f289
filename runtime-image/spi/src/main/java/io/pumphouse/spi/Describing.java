package io.pumphouse.spi;

import io.pumphouse.model.type.Column;
import java.io.IOException;
import java.util.List;

/** A connector whose outside system knows the columns of its tables. */
public interface Describing extends Connector {
    /**
     * A table as it is declared there.
     *
     * @param columns with types that this connector can read them as
     * @param key the names of its primary key's columns
     */
    record Table(List<Column> columns, List<String> key) {}

    /** The table that the context's options name. It changes nothing. */
    Table describe(SourceContext context) throws IOException;
}
