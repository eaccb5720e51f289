package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Plans where rows come from: FROM, UNION ALL and VALUES. */
final class FromPlanner {
    private final QueryPlanner planner;

    FromPlanner(QueryPlanner planner) {
        this.planner = planner;
    }

    /** The rows of a SELECT that pass its WHERE. */
    Scope filtered(Syntax.Select select, Environment environment) {
        Syntax.Source from = select.from();
        if (from == null) {
            throw SqlException.at(select.where(), "a pump reads a stream; add FROM");
        }
        Scope scope = source(from, environment);
        SqlNode condition = select.condition();
        if (condition == null) {
            return scope;
        }
        Relation passed = scope.relation().where(planner.binder(scope, null).condition(condition));
        new Limits().count(requireNonNull(passed.condition()), condition);
        return scope.withRelation(passed);
    }

    private Scope source(Syntax.Source source, Environment environment) {
        if (source instanceof Syntax.Aliased aliased) {
            return aliased(aliased, environment);
        }
        if (source instanceof Syntax.Named named) {
            SqlIdentifier name = named.name();
            Relation relation = environment.query(name).map(planner::expand).orElseGet(() -> scan(name));
            return Scope.of(relation, name.names, String.join(".", name.names));
        }
        if (source instanceof Syntax.Query query) {
            return Scope.of(planner.query(query, environment), List.of(), "the subquery");
        }
        if (source instanceof Syntax.TableFunction call) {
            return Scope.of(
                    new TableFunctionPlanner(planner).plan(call, environment),
                    List.of(),
                    call.name().toString());
        }
        throw SqlException.notSupported(source.where(), source instanceof Syntax.Unnest ? "UNNEST" : "JOIN");
    }

    private Scope aliased(Syntax.Aliased aliased, Environment environment) {
        Scope inner = source(aliased.source(), environment);
        String alias = aliased.alias().getSimple();
        return Scope.of(
                planner.renamed(inner.relation(), aliased.columns()),
                List.of(alias),
                aliased.source() instanceof Syntax.Named ? inner.description() : alias);
    }

    private Relation scan(SqlIdentifier name) {
        StreamResolver.Found stream = planner.stream(name);
        List<Column> columns = stream.columns();
        int rowtime = stream.rowtimeColumn() == null ? -1 : Column.indexOf(columns, stream.rowtimeColumn());
        List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
        return Relation.of(new StepPlan.Scan(planner.leafId("scan", name), stream.name(), columns, all), rowtime, name);
    }
}
