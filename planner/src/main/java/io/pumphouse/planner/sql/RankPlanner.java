package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.Rank;
import io.pumphouse.model.plan.Sort;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.TimeWindows;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Plans the table functions that count items and rank rows. They count as GROUP BY does, which is exact, spreads over
 * workers and can be evicted, where a sketch would be none of these.
 */
final class RankPlanner {
    private static final int MOST_ITEMS = 100_000;
    private static final int MOST_SECONDS = 86_400;

    /** Places in the result of {@link #counts}. */
    private static final int ITEM = 1;

    private static final int COUNT = 2;

    private RankPlanner() {}

    static Relation topItems(Relation cursor, TableArguments arguments) {
        Expr item = arguments.column(cursor);
        int most = arguments.whole(1, MOST_ITEMS);
        StepPlan counts = counts(
                cursor.where(Operators.negatedIf(true, Operators.test(Operator.IS_NULL, item))), item, arguments);
        List<Sort.Key> order = List.of(new Sort.Key(COUNT, true, false), new Sort.Key(ITEM, false, false));
        return new Relation(
                rank(StepInputs.exchanged(counts, List.of()), order, most),
                -1,
                null,
                List.of(
                        new Relation.Item("ITEM", new Expr.ColumnRef(ITEM, item.type()), arguments.where),
                        new Relation.Item("ITEM_COUNT", new Expr.ColumnRef(COUNT, SqlType.BIGINT), arguments.where)));
    }

    /** The counts of one window, and no others, share a ROWTIME, so grouping by that counts its items. */
    static Relation countItems(Relation cursor, TableArguments arguments) {
        StepPlan counts = counts(cursor, arguments.column(cursor), arguments);
        List<Column> columns = List.of(
                Column.notNull(Relation.ROWTIME, SqlType.TIMESTAMP),
                Column.nullable("COUNT(" + counts.columns().get(ITEM).name() + ")", SqlType.BIGINT));
        StepPlan items = new StepPlan.TumblingAggregate(
                StepInputs.nextId(counts, "window"),
                StepInputs.exchanged(counts, List.of()),
                new TimeWindows.ByValue(List.of(new Expr.Rowtime()), true),
                List.of(),
                List.of(new Aggregate(Aggregate.Kind.COUNT, ITEM, null, SqlType.BIGINT)),
                columns,
                StepInputs.shape(columns));
        Expr number = new Expr.ColumnRef(1, SqlType.BIGINT);
        return new Relation(
                items, -1, null, List.of(new Relation.Item("NUMBER_OF_DISTINCT_ITEMS", number, arguments.where)));
    }

    private static StepPlan counts(Relation rows, Expr item, TableArguments arguments) {
        long length = TimeUnit.SECONDS.toMicros(arguments.whole(1, MOST_SECONDS));
        StepPlan items = new StepInputs(rows, Stream.of(item), arguments.where).calc;
        List<Column> columns = List.of(
                Column.notNull("STEP(ROWTIME BY " + StepInputs.duration(length) + ")", SqlType.TIMESTAMP),
                items.columns().get(0),
                Column.nullable("COUNT(*)", SqlType.BIGINT));
        return new StepPlan.TumblingAggregate(
                rows.stepId("window"),
                StepInputs.exchanged(items, List.of(0)),
                new TimeWindows.Fixed(length, 0),
                List.of(0),
                List.of(new Aggregate(Aggregate.Kind.COUNT, null, null, SqlType.BIGINT)),
                columns,
                StepInputs.shape(columns));
    }

    static Relation groupRank(Relation cursor, TableArguments arguments) {
        Expr by = arguments.column(cursor);
        String name = arguments.name();
        boolean greatestFirst = arguments.choice("asc", "desc").equals("desc");
        boolean worstFirst = arguments.choice("asc", "desc", "none").equals("desc");
        // The watermark says when a group is complete, so maxIdle is only checked.
        arguments.whole(0, Integer.MAX_VALUE);
        int most = arguments.whole(0, Integer.MAX_VALUE);

        Carried carried = Carried.keepingRowtime(cursor, List.of(by));
        Sort.Key key = new Sort.Key(carried.place(by), greatestFirst, false);
        StepPlan step = rank(carried.exchange(List.of(), arguments.where), List.of(key), most);
        if (worstFirst) {
            Sort.Key byRank = new Sort.Key(step.columns().size() - 1, true, false);
            step = sort(StepInputs.exchanged(step, List.of()), List.of(byRank));
        }
        return carried.withResults(step, List.of(name), arguments.where);
    }

    /** By the first key. */
    private static StepPlan rank(StepPlan rows, List<Sort.Key> order, int most) {
        Sort sorted = sort(rows, order);
        List<Column> columns = Stream.concat(
                        rows.columns().stream(), Stream.of(Column.nullable("RANK()", SqlType.INTEGER)))
                .toList();
        return new Rank(StepInputs.nextId(sorted, "rank"), sorted, order.get(0).column(), most, columns);
    }

    private static Sort sort(StepPlan rows, List<Sort.Key> order) {
        return new Sort(
                StepInputs.nextId(rows, "sort"),
                rows,
                new Expr.Rowtime(),
                order,
                "ORDER BY ROWTIME: " + StepInputs.shape(rows.columns()));
    }
}
