package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a FROM clause or of a SELECT, as a filter and expressions over the last step that was planned. A SELECT of a
 * SELECT only substitutes expressions, which is how stateless neighbours fuse.
 *
 * @param rowtimeColumn the column of {@code input} that always equals ROWTIME, or -1
 */
record Relation(StepPlan input, int rowtimeColumn, @Nullable Expr condition, List<Item> items) {
    static final String ROWTIME = "ROWTIME";

    /** @param source where it was written, for messages */
    record Item(String name, Expr value, SqlNode source) {}

    List<String> names() {
        return items.stream().map(Item::name).toList();
    }

    Relation withItems(List<Item> selected) {
        return new Relation(input, rowtimeColumn, condition, selected);
    }

    /** The new condition is evaluated only for the rows that the old one passes. */
    Relation where(Expr next) {
        Expr both = condition == null
                ? next
                : Operators.test(Operator.AND, Operators.test(Operator.IS_TRUE, condition), next);
        return new Relation(input, rowtimeColumn, both, items);
    }

    boolean isRowtime(Expr expr) {
        return expr instanceof Expr.Rowtime
                || (expr instanceof Expr.ColumnRef column && column.index() == rowtimeColumn);
    }

    /** A step's id counts the stateful steps up to it, so no edit of a filter or a projection changes one. */
    String stepId(String kind) {
        return kind + "-"
                + (1 + input.tree().filter(step -> step.stateShape() != null).count());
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
            all.forEach(expr -> markColumns(expr, used));
            source = new StepPlan.Scan(
                    scan.id(),
                    scan.stream(),
                    scan.columns(),
                    used.stream().boxed().toList());
        }
        return new StepPlan.Calc(stepId("calc"), source, condition, projections, columns);
    }

    static void markColumns(Expr expr, BitSet used) {
        if (expr instanceof Expr.ColumnRef column) {
            used.set(column.index());
        }
        expr.children().forEach(child -> markColumns(child, used));
    }
}
