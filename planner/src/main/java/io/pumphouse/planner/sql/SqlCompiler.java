package io.pumphouse.planner.sql;

import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import java.util.List;

/** Compiles column lists and pumps. It keeps nothing between calls, so threads may share one. */
public final class SqlCompiler {
    private final Functions functions;

    public SqlCompiler(Catalog catalog) {
        functions = new Functions(catalog.functions());
    }

    /**
     * Reads what stands between the parentheses of CREATE STREAM.
     *
     * @throws SqlException at the first fault
     */
    public List<Column> columns(String text) {
        return new TypeParser(new Tokens(text)).columns();
    }

    /** Plans an INSERT, or throws {@link SqlException} at the first fault. */
    public CompiledPump compile(String sql, Options variables, StreamResolver streams) {
        return compile(sql, variables, streams, List.of());
    }

    /** The same, for a runtime that declares functions of its own. */
    public CompiledPump compile(String sql, Options variables, StreamResolver streams, List<FunctionSpec> declared) {
        Statement statement = new Statement(sql, variables);
        return new InsertPlanner(statement, new QueryPlanner(statement, functions.with(declared), streams)).plan();
    }

    /** Finds the names without parsing. It never fails: past a fault in the text, it gives those that came before. */
    public StreamNames names(String sql) {
        if (sql.length() > Limits.CHARACTERS) {
            return new StreamNames(null, List.of());
        }
        Rewriter rewriter = new Rewriter(new Tokens(sql));
        try {
            rewriter.run();
            return rewriter.names();
        } catch (SqlException reportedByCompile) {
            return rewriter.names();
        }
    }
}
