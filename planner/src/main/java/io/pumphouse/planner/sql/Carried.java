package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.RowtimeSort;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/**
 * The values that rows take through a step: some whole, and the columns that the select items read. The items are worked
 * out after the step, so its state survives any edit of them that reads the same columns.
 */
final class Carried {
    private final Relation relation;
    private final ExprText text;
    private final Function<Expr, Optional<Expr>> afterStep;
    private final List<Expr> whole;
    private final List<Expr> values;

    /** @param afterStep what stands for an expression after the step, if it needs nothing carried */
    Carried(Relation relation, List<Expr> whole, Function<Expr, Optional<Expr>> afterStep) {
        this.relation = relation;
        this.whole = whole;
        this.afterStep = afterStep;
        text = new ExprText(relation.input().columns());
        Set<Expr> needed = new LinkedHashSet<>(whole);
        relation.items().forEach(item -> collect(item.value(), needed));
        values = needed.stream().sorted(Comparator.comparing(text::of)).toList();
    }

    /** For a step whose rows keep their ROWTIME. */
    static Carried keepingRowtime(Relation relation, List<Expr> whole) {
        return new Carried(relation, whole, expr -> Optional.of(expr).filter(Expr.Rowtime.class::isInstance));
    }

    private void collect(Expr expr, Set<Expr> needed) {
        if (whole.contains(expr) || afterStep.apply(expr).isPresent()) {
            return;
        }
        if (expr instanceof Expr.ColumnRef || expr instanceof Expr.Rowtime) {
            needed.add(expr);
        }
        expr.children().forEach(child -> collect(child, needed));
    }

    int place(Expr value) {
        return values.indexOf(value);
    }

    List<Integer> places() {
        return IntStream.range(0, values.size()).boxed().toList();
    }

    String text(Expr value) {
        return text.of(value);
    }

    /** For a state shape. */
    String shape() {
        return columns().stream().map(Column::toString).collect(Collectors.joining(", "));
    }

    private List<Column> columns() {
        return values.stream()
                .map(value -> Column.nullable(text.of(value), value.type()))
                .toList();
    }

    /** Plans what comes before the step. */
    StepPlan exchange(List<Integer> keys, SqlNode where) {
        return new StepPlan.Exchange(relation.stepId("exchange"), relation.calc(values, columns(), where), keys);
    }

    /** Plans what comes before a step that needs its rows in order. */
    StepPlan inOrder(List<Integer> keys, SqlNode where) {
        return new RowtimeSort(relation.stepId("in-order"), exchange(keys, where), keys, shape());
    }

    /** The items as values of the step. */
    List<Relation.Item> items() {
        return relation.items().stream()
                .map(item -> item.withValue(rewrite(item.value())))
                .toList();
    }

    /** The items, and then the columns that a step has added to the values, under these names. */
    Relation withResults(StepPlan step, List<String> names, SqlNode where) {
        List<Relation.Item> items = new ArrayList<>(items());
        for (int i = 0; i < names.size(); i++) {
            int place = values.size() + i;
            Expr result = new Expr.ColumnRef(place, step.columns().get(place).type());
            items.add(new Relation.Item(names.get(i), result, where));
        }
        return new Relation(step, rowtimeColumn(), null, items, rising());
    }

    /** The place of a value that equals the input's ROWTIME, or -1. */
    int rowtimeColumn() {
        return values.stream()
                .filter(relation::isRowtime)
                .findFirst()
                .map(this::place)
                .orElse(-1);
    }

    /** The places of the values that never fall as the input's ROWTIME rises. */
    Set<Integer> rising() {
        Monotonic monotonic = new Monotonic(relation);
        return places().stream()
                .filter(place -> monotonic.rises(values.get(place)))
                .collect(Collectors.toSet());
    }

    private Expr rewrite(Expr expr) {
        return afterStep.apply(expr).orElseGet(() -> {
            int place = place(expr);
            return place >= 0
                    ? new Expr.ColumnRef(place, expr.type())
                    : withChildren(
                            expr, expr.children().stream().map(this::rewrite).toList());
        });
    }

    static Expr withChildren(Expr expr, List<Expr> children) {
        if (expr instanceof Expr.Call call) {
            return new Expr.Call(call.operator(), children, call.type());
        }
        return expr instanceof Expr.FunctionCall call ? call.withArguments(children) : expr;
    }
}
