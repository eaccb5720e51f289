package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a FROM clause or of a SELECT, as a filter and expressions over the last step that was planned. A SELECT of a
 * SELECT only substitutes expressions, which is how stateless neighbours fuse.
 *
 * @param rowtimeColumn the column of {@code input} that always equals ROWTIME, or -1
 * @param risingColumns other columns of {@code input} that never fall as ROWTIME rises, such as a window's start
 */
record Relation(
        StepPlan input, int rowtimeColumn, @Nullable Expr condition, List<Item> items, Set<Integer> risingColumns) {
    static final String ROWTIME = "ROWTIME";

    /** @param source where it was written, for messages */
    record Item(String name, Expr value, SqlNode source) {
        /** Whether it was written AS ROWTIME. It is then the row's time, and not among the columns of a subquery. */
        boolean setsRowtime() {
            return source.getKind() == SqlKind.AS;
        }

        Item withValue(Expr other) {
            return new Item(name, other, source);
        }

        Item asRowtime() {
            SqlParserPos position = source.getParserPosition();
            return new Item(
                    ROWTIME,
                    value,
                    SqlStdOperatorTable.AS.createCall(position, source, new SqlIdentifier(ROWTIME, position)));
        }
    }

    Relation(StepPlan input, int rowtimeColumn, @Nullable Expr condition, List<Item> items) {
        this(input, rowtimeColumn, condition, items, Set.of());
    }

    /** Every column of a step. */
    static Relation of(StepPlan step, int rowtimeColumn, SqlNode where) {
        List<Column> columns = step.columns();
        List<Item> items = IntStream.range(0, columns.size())
                .mapToObj(i -> new Item(
                        columns.get(i).name(),
                        new Expr.ColumnRef(i, columns.get(i).type()),
                        where))
                .toList();
        return new Relation(step, rowtimeColumn, null, items);
    }

    /** The items that an outer SELECT sees. */
    List<Item> columns() {
        return items.stream().filter(item -> !item.setsRowtime()).toList();
    }

    Relation withRising(Set<Integer> columns) {
        return new Relation(input, rowtimeColumn, condition, items, columns);
    }

    List<String> names() {
        return items.stream().map(Item::name).toList();
    }

    Relation withItems(List<Item> selected) {
        return new Relation(input, rowtimeColumn, condition, selected, risingColumns);
    }

    /** The new condition is evaluated only for the rows that the old one passes. */
    Relation where(Expr next) {
        Expr both = condition == null
                ? next
                : Operators.test(Operator.AND, Operators.test(Operator.IS_TRUE, condition), next);
        return new Relation(input, rowtimeColumn, both, items, risingColumns);
    }

    boolean isRowtime(Expr expr) {
        return expr instanceof Expr.Rowtime
                || (expr instanceof Expr.ColumnRef column && column.index() == rowtimeColumn);
    }

    /**
     * The id for the next step of a kind, whose first input leads to this one. It counts only steps of that kind, and names
     * the scan that they start from, so no edit of a filter or a projection changes the id of a step with state.
     */
    String stepId(String kind) {
        int number = 1;
        StepPlan step = input;
        for (; !step.inputs().isEmpty(); step = step.inputs().get(0)) {
            number += step.id().startsWith(kind + "-") ? 1 : 0;
        }
        return kind + "-" + number + (step.id().equals("scan-1") ? "" : "." + step.id());
    }

    /** Plans the filter, and these projections in place of the items. */
    StepPlan.Calc calc(List<Expr> projections, List<Column> columns, SqlNode where) {
        List<Expr> all = Stream.concat(Stream.ofNullable(condition), projections.stream())
                .toList();
        Limits limits = new Limits();
        all.forEach(expr -> limits.count(expr, where));
        StepPlan source = input;
        if (input instanceof StepPlan.Scan scan) {
            BitSet used = new BitSet();
            all.forEach(expr -> expr.markColumns(used));
            source = new StepPlan.Scan(
                    scan.id(),
                    scan.stream(),
                    scan.columns(),
                    used.stream().boxed().toList());
        }
        return new StepPlan.Calc(stepId("calc"), source, condition, projections, columns);
    }
}
