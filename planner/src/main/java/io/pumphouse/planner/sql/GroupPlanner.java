package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.HoppingAggregate;
import io.pumphouse.model.plan.RunStamps;
import io.pumphouse.model.plan.SessionAggregate;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.TimeWindows;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Plans the step of a GROUP BY or a STAGGER, whose columns are the window's start, the keys, then the aggregates. Keys and
 * aggregates are planned in the order of their text, so reordering them keeps the state.
 */
final class GroupPlanner {
    private static final Expr START = new Expr.ColumnRef(0, SqlType.TIMESTAMP);

    private final Grouping grouping;
    private final ExprText text;
    private final TimeKeys times;
    private final GroupWindow window;
    private final List<Expr> keys;
    private final List<AggregateCall> calls;

    /** @param written null if the window is to be found among the keys */
    GroupPlanner(Grouping grouping, List<Expr> groupBy, @Nullable GroupWindow written, SqlNode where) {
        this.grouping = grouping;
        text = grouping.text;
        times = new TimeKeys(grouping.input);
        window = written == null ? findWindow(groupBy, where) : written;
        keys = StepInputs.inOrder(groupBy.stream().filter(key -> timeKey(key) == null), grouping.input);
        calls = grouping.all(Grouping.Grouped.class)
                .map(Grouping.Grouped::call)
                .sorted(Comparator.comparing(call -> call.name(text)))
                .toList();
        grouping.refuse(
                use -> use instanceof Grouping.Analytic,
                "OVER cannot share a SELECT with GROUP BY or STAGGER; group in a subquery, and use OVER outside it");
        grouping.refuse(
                use -> use instanceof Grouping.HopEdge edge && !edge.hop().equals(window),
                "HOP_START and HOP_END need a HOP with the same arguments in GROUP BY");
    }

    private GroupWindow findWindow(List<Expr> groupBy, SqlNode where) {
        Monotonic monotonic = new Monotonic(grouping.input);
        List<Expr> moving = StepInputs.inOrder(groupBy.stream().filter(monotonic::moves), grouping.input);
        if (moving.isEmpty()) {
            String otherTime = groupBy.stream().anyMatch(key -> Types.isDated(key.type()))
                    ? "; to group by another time, even that of a join's side, select it AS ROWTIME in a subquery"
                    : "";
            throw SqlException.at(where, Grouping.NEEDS_WINDOW + otherTime);
        }
        List<Expr> timeKeys = StepInputs.inOrder(
                moving.stream().flatMap(key -> Stream.ofNullable(times.onRowtime(key))), grouping.input);
        return timeKeys.isEmpty()
                ? new GroupWindow.Runs(moving)
                : new GroupWindow.Tumbling(TimeKeys.windows(timeKeys, where), timeKeys);
    }

    /** The value in terms of ROWTIME, if it is one of the keys that make the window. */
    private @Nullable Expr timeKey(Expr expr) {
        Expr time = window instanceof GroupWindow.Tumbling ? times.onRowtime(expr) : null;
        return time != null && ((GroupWindow.Tumbling) window).timeKeys().contains(time) ? time : null;
    }

    /** Returns the select items and HAVING as expressions over the step's results. */
    Relation plan(List<Relation.Item> items, @Nullable Expr having, SqlNode where) {
        return new Relation(
                        step(where),
                        -1,
                        having == null ? null : rewrite(having, where, false),
                        items.stream()
                                .map(item -> new Relation.Item(
                                        item.name(), rewrite(item.value(), item.source(), false), item.source()))
                                .toList())
                .withRising(window instanceof GroupWindow.Sessions ? Set.of() : Set.of(0));
    }

    private StepPlan step(SqlNode where) {
        Stream<Expr> conditions = window instanceof GroupWindow.Sessions sessions
                ? sessions.clause().inputs()
                : Stream.empty();
        StepInputs inputs = new StepInputs(
                grouping.input,
                Stream.concat(
                        Stream.concat(keys.stream(), conditions), calls.stream().flatMap(AggregateCall::inputs)),
                where);
        List<Integer> places = inputs.places(keys);
        List<Aggregate> aggregates =
                calls.stream().map(call -> call.plan(inputs)).toList();

        List<Column> leading = new ArrayList<>(List.of(Column.notNull(window.name(text), SqlType.TIMESTAMP)));
        places.forEach(place -> leading.add(inputs.calc.columns().get(place)));
        List<Column> columns = Stream.concat(
                        leading.stream(), calls.stream().map(call -> Column.nullable(call.name(text), call.type())))
                .toList();
        String shape = Stream.concat(
                        Stream.of(StepInputs.shape(leading)), calls.stream().map(call -> call.shape(text)))
                .collect(Collectors.joining(", "));

        String id = grouping.input.stepId("window");
        if (window instanceof GroupWindow.Sessions sessions) {
            return new SessionAggregate(
                    id,
                    StepInputs.sorted(inputs.calc, places),
                    sessions.clause().plan(inputs),
                    places,
                    aggregates,
                    columns,
                    shape);
        }
        StepPlan rows = StepInputs.exchanged(
                window instanceof GroupWindow.Runs runs ? stamped(inputs, runs) : inputs.calc, places);
        if (window instanceof GroupWindow.Hop hop) {
            return new HoppingAggregate(id, rows, hop.period(), hop.length(), places, aggregates, columns, shape);
        }
        TimeWindows windows = window instanceof GroupWindow.Tumbling tumbling
                ? tumbling.windows()
                : new TimeWindows.ByValue(List.of(new Expr.Rowtime()), true);
        return new StepPlan.TumblingAggregate(id, rows, windows, places, aggregates, columns, shape);
    }

    private StepPlan stamped(StepInputs inputs, GroupWindow.Runs runs) {
        List<Integer> places = inputs.places(runs.monotonicKeys());
        return new RunStamps(
                grouping.input.stepId("runs"),
                StepInputs.sorted(inputs.calc, List.of()),
                places,
                StepInputs.shape(places.stream().map(inputs.calc.columns()::get).toList()));
    }

    /** @param named {@code where} is the name that this expression, or one around it, was written as */
    private Expr rewrite(Expr expr, SqlNode where, boolean named) {
        SqlIdentifier name = named ? null : grouping.writtenAs(expr);
        SqlNode blamed = name == null ? where : name;
        Expr time = timeKey(expr);
        if (time != null) {
            return Types.convert(atStart(time), expr.type());
        }
        if (keys.contains(expr)) {
            return new Expr.ColumnRef(1 + keys.indexOf(expr), expr.type());
        }
        Grouping.Pending pending = grouping.pending(expr);
        if (pending instanceof Grouping.Grouped grouped) {
            return new Expr.ColumnRef(1 + keys.size() + calls.indexOf(grouped.call()), expr.type());
        }
        if (pending instanceof Grouping.HopEdge edge) {
            return edge.end() ? new Expr.Rowtime() : START;
        }
        // An unqualified ROWTIME is that of the result: the window's end.
        boolean ofResult = expr instanceof Expr.Rowtime
                && blamed instanceof SqlIdentifier id
                && id.isSimple()
                && id.getSimple().equalsIgnoreCase(Relation.ROWTIME);
        if (expr instanceof Expr.ColumnRef || (expr instanceof Expr.Rowtime && !ofResult)) {
            String shown =
                    blamed instanceof SqlIdentifier id && !id.isStar() ? String.join(".", id.names) : text.of(expr);
            throw SqlException.at(
                    blamed,
                    shown + " differs within a group; add it to GROUP BY, or use an aggregate such as MAX(" + shown
                            + ")");
        }
        return StepInputs.withChildren(
                expr,
                expr.children().stream()
                        .map(child -> rewrite(child, blamed, named || name != null))
                        .toList(),
                expr.type());
    }

    /** A key has one value throughout its window. */
    private Expr atStart(Expr time) {
        return window instanceof GroupWindow.Tumbling tumbling && tumbling.windows() instanceof TimeWindows.Calendar
                ? START
                : StepInputs.withLeaves(time, leaf -> leaf instanceof Expr.Rowtime ? START : leaf);
    }
}
