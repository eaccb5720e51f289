package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;

/** Plans a SELECT's items, with its GROUP BY or STAGGER, its HAVING, and the windows of its analytic functions. */
final class WindowPlanner {
    private static final int MOST_WINDOWS = 10;

    private final QueryPlanner planner;

    WindowPlanner(QueryPlanner planner) {
        this.planner = planner;
    }

    /** Gives the items of {@link QueryPlanner#items}, in order, as values of the last step that it plans. */
    Relation plan(Syntax.Select select, Scope scope) {
        Relation input = scope.relation();
        if (select.stagger() != null) {
            throw SqlException.notSupported(select.stagger(), "WINDOWED BY");
        }
        Grouping grouping = new Grouping(input);
        List<Relation.Item> items = planner.items(select, scope, planner.binder(scope, grouping));
        SqlNodeList groupBy = select.groupBy();
        SqlNode having = select.having();
        if (groupBy == null) {
            grouping.requireNoAggregates();
            if (having != null) {
                throw SqlException.at(having, "HAVING needs GROUP BY; to filter single rows, use WHERE");
            }
            return input.withItems(items);
        }
        if (Extensions.keys(groupBy).session() != null) {
            throw SqlException.notSupported(groupBy, "SESSION");
        }
        if (input.input().tree().filter(step -> step.stateShape() != null).count() >= MOST_WINDOWS) {
            throw SqlException.at(
                    groupBy, "a pump may group at most " + MOST_WINDOWS + " times; split it between pumps");
        }
        Scope aliased = scope.withAliases(items);
        Binder keyBinder = planner.binder(aliased, null);
        List<Expr> keys = groupBy.stream()
                .map(key -> grouping.key(key(key, items, keyBinder), key))
                .toList();
        Expr condition =
                having == null ? null : planner.binder(aliased, grouping).condition(having);
        if (condition != null) {
            new Limits().count(condition, select.where());
        }
        return grouping.plan(keys, items, condition, groupBy);
    }

    private static Expr key(SqlNode key, List<Relation.Item> items, Binder binder) {
        return key instanceof SqlNumericLiteral ordinal
                ? items.get(QueryPlanner.place(ordinal, items.size(), "GROUP BY"))
                        .value()
                : binder.bind(key);
    }
}
