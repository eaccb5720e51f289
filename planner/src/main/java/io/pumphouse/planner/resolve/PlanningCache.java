package io.pumphouse.planner.resolve;

import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.sql.CompiledPump;
import io.pumphouse.planner.sql.SqlCompiler;
import io.pumphouse.planner.sql.SqlException;
import io.pumphouse.planner.sql.StreamName;
import io.pumphouse.planner.sql.StreamNames;
import io.pumphouse.planner.sql.StreamResolver;
import io.pumphouse.planner.sql.StreamResolver.Refused;
import io.pumphouse.planner.sql.StreamResolver.Resolution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles SQL and merges options only when something that they depend on has changed. */
public final class PlanningCache {
    private final Catalog catalog;
    private final SqlCompiler compiler;
    private final Map<String, OptionTable> optionTables = new HashMap<>();
    private final Memo<String, Compiled<List<Column>>> columns = new Memo<>();
    private final Memo<String, StreamNames> names = new Memo<>();
    private final Memo<PumpInputs, Compiled<CompiledPump>> pumps = new Memo<>();
    private final Memo<List<Object>, Compiled<StepPlan.Calc>> tables = new Memo<>();
    private final Memo<List<Object>, ForeignEnd> ends = new Memo<>();
    private long compilations;

    private record PumpInputs(
            String sql, Options variables, Map<StreamName, Resolution> streams, List<FunctionSpec> functions) {}

    /** Holds one of the two. */
    record Compiled<T>(@Nullable T value, @Nullable Problem problem) {}

    public PlanningCache(Catalog catalog) {
        this.catalog = catalog;
        compiler = new SqlCompiler(catalog);
    }

    OptionTable options(ConnectorSpec connector) {
        return optionTables.computeIfAbsent(connector.type(), unused -> OptionTable.of(connector, catalog));
    }

    Compiled<List<Column>> columns(String namespace, String text) {
        return columns.get(namespace, text, () -> attempt("columns", () -> compiler.columns(text)));
    }

    StreamNames names(String namespace, String sql) {
        return names.get(namespace, sql, () -> {
            try {
                return compiler.names(sql);
            } catch (RuntimeException | StackOverflowError | AssertionError reportedByCompile) {
                return new StreamNames(null, List.of());
            }
        });
    }

    /** Takes what each of {@link #names} stands for. */
    Compiled<CompiledPump> pump(
            String namespace,
            String sql,
            Options variables,
            Map<StreamName, Resolution> streams,
            List<FunctionSpec> functions) {
        return pumps.get(
                namespace,
                new PumpInputs(sql, variables, streams, functions),
                () -> attempt("sql", () -> compiler.compile(sql, variables, among(streams), functions)));
    }

    Compiled<StepPlan.Calc> table(String namespace, String sql, Map<StreamName, Resolution> streams) {
        return tables.get(
                namespace,
                List.of(sql, streams),
                () -> attempt("options", () -> compiler.compileTable(sql, among(streams))));
    }

    private static StreamResolver among(Map<StreamName, Resolution> streams) {
        return name -> streams.getOrDefault(name, new Refused("no stream " + name + " can be used here"));
    }

    ForeignEnd end(Attachment attachment, Direction direction, Supplier<ForeignEnd> merge) {
        Server server = attachment.server();
        // Not the server itself, whose declarations are slow to compare and follow from its connector's name.
        List<Object> key = List.of(
                server.label(),
                server.connector().type(),
                server.layer(),
                attachment.own(),
                attachment.saved(),
                attachment.columns(),
                attachment.columnsText(),
                server.connector().listener() == null ? "" : attachment.owner(),
                Optional.ofNullable(attachment.generatedToken()),
                direction);
        return ends.get(attachment.owner().namespace(), key, merge);
    }

    private <T> Compiled<T> attempt(String field, Supplier<T> compile) {
        compilations++;
        try {
            return new Compiled<>(compile.get(), null);
        } catch (SqlException e) {
            return new Compiled<>(
                    null,
                    new Problem(Reason.INVALID_SQL, List.of("spec", field), e.line(), e.column(), e.getMessage()));
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            // One planning serves every namespace, so it must outlive a fault. Its message could quote a secret.
            String message = "a fault in Pumphouse (" + e.getClass().getSimpleName() + ") keeps it from compiling this;"
                    + " write it another way, and please report it";
            return new Compiled<>(null, Problem.at(Reason.INVALID_SQL, message, field));
        }
    }

    /** How many column lists and pumps it has compiled. */
    public long compilations() {
        return compilations;
    }

    public void forgetUnused() {
        forgetUnused(namespace -> true);
    }

    void forgetUnused(Predicate<String> planned) {
        columns.forgetUnused(planned);
        names.forgetUnused(planned);
        pumps.forgetUnused(planned);
        tables.forgetUnused(planned);
        ends.forgetUnused(planned);
    }
}
