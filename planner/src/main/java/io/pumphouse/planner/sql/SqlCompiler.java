package io.pumphouse.planner.sql;

import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.type.Column;
import java.util.List;
import io.pumphouse.model.option.Options;
import static java.util.Objects.requireNonNull;

/** Compiles column lists and pumps. It keeps nothing between calls, so threads may share one. */
public final class SqlCompiler {
    public SqlCompiler(Catalog catalog) {
        requireNonNull(catalog);
    }

    public List<Column> columns(String text) {
        throw new SqlException(1, 1, "column lists are not built yet");
    }

    public CompiledPump compile(String sql, Options variables, StreamResolver streams) {
        throw new SqlException(1, 1, "pumps are not built yet");
    }

    public StreamNames names(String sql) {
        return new StreamNames(null, List.of());
    }
}
