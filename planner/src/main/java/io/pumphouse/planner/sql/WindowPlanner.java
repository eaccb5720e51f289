package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.GroupedAggregate;
import io.pumphouse.model.plan.SlidingAggregate;
import io.pumphouse.model.plan.StepPlan;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlWindow;

/** Plans a SELECT's items, with its GROUP BY or STAGGER, its HAVING, and the windows of its analytic functions. */
final class WindowPlanner {
    private static final int MOST_GROUPINGS = 10;
    private static final int MOST_SLIDING_WINDOWS = 30;

    private final QueryPlanner planner;

    WindowPlanner(QueryPlanner planner) {
        this.planner = planner;
    }

    /** Gives the items of {@link QueryPlanner#items}, in order, as values of the last step that it plans. */
    Relation plan(Syntax.Select select, Scope scope) {
        Grouping grouping = new Grouping(scope.relation(), scope.environment());
        List<Relation.Item> items = planner.items(select, scope, planner.binder(scope, grouping));
        SqlWindow stagger = select.stagger();
        SqlNodeList keys = stagger == null ? select.groupBy() : stagger.getPartitionList();
        return keys == null
                ? ungrouped(select, grouping, items)
                : grouped(select, keys, scope.withAliases(items), grouping);
    }

    private static Relation ungrouped(Syntax.Select select, Grouping grouping, List<Relation.Item> items) {
        grouping.refuse(use -> !(use instanceof Grouping.Analytic), Grouping.NEEDS_WINDOW);
        SqlNode having = select.having();
        if (having != null) {
            throw SqlException.at(having, "HAVING needs GROUP BY; to filter single rows, use WHERE");
        }
        long windows = grouping.all(Grouping.Analytic.class)
                .map(Grouping.Analytic::window)
                .distinct()
                .count();
        if (windows > 0 && windows + steps(grouping, SlidingAggregate.class) > MOST_SLIDING_WINDOWS) {
            throw SqlException.at(
                    select.where(),
                    "a pump may have at most " + MOST_SLIDING_WINDOWS + " windows after OVER; split it between pumps");
        }
        return new OverPlanner(grouping).plan(items, select.where());
    }

    private Relation grouped(Syntax.Select select, SqlNodeList list, Scope scope, Grouping grouping) {
        SqlWindow stagger = select.stagger();
        SqlNode where = stagger == null ? list : stagger;
        if (steps(grouping, GroupedAggregate.class) >= MOST_GROUPINGS) {
            throw SqlException.at(
                    where, "a pump may group at most " + MOST_GROUPINGS + " times; split it between pumps");
        }
        List<Relation.Item> items = scope.aliases();
        Binder binder = planner.binder(scope, null);
        Extensions.Keys written = Extensions.keys(list);
        Extensions.Session session = written.session();
        List<GroupWindow> windows = new ArrayList<>();
        if (stagger != null) {
            windows.add(staggered(stagger, binder));
        }
        if (session != null) {
            windows.add(new GroupWindow.Sessions(SessionClause.of(session, binder)));
        }
        List<Expr> keys = new ArrayList<>();
        for (SqlNode key : written.keys()) {
            if (key instanceof SqlCall call && AggregateFunctions.nameOf(call).equals("HOP")) {
                windows.add(GroupWindow.Hop.of(call, binder, scope.relation()));
            } else {
                keys.add(grouping.key(key(key, items, binder), key));
            }
        }
        if (windows.size() > 1) {
            throw SqlException.at(where, "a SELECT may have only one HOP, SESSION or STAGGER; remove the rest");
        }
        SqlNode having = select.having();
        Expr condition = having == null ? null : planner.binder(scope, grouping).condition(having);
        return new GroupPlanner(grouping, keys, windows.isEmpty() ? null : windows.get(0), where)
                .plan(items, condition, where);
    }

    private static GroupWindow staggered(SqlWindow stagger, Binder binder) {
        SqlNode bound = stagger.getLowerBound();
        if (bound == null
                || bound.getKind() != SqlKind.PRECEDING
                || stagger.isRows()
                || stagger.getUpperBound() != null
                || !stagger.getOrderList().isEmpty()) {
            throw SqlException.at(stagger, "write STAGGER (PARTITION BY keys RANGE INTERVAL '1' MINUTE)");
        }
        long length = WindowSizes.positiveInterval(((SqlCall) bound).operand(0), binder, "the RANGE");
        return new GroupWindow.Sessions(new SessionClause(null, null, length, true));
    }

    private static long steps(Grouping grouping, Class<? extends StepPlan> kind) {
        return grouping.input.input().tree().filter(kind::isInstance).count();
    }

    private static Expr key(SqlNode key, List<Relation.Item> items, Binder binder) {
        return key instanceof SqlNumericLiteral ordinal
                ? items.get(QueryPlanner.place(ordinal, items.size(), "GROUP BY"))
                        .value()
                : binder.bind(key);
    }
}
