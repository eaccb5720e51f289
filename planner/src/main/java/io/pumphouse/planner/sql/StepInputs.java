package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.RowtimeSort;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The values that a window's step reads, as the columns of the Calc below it. */
final class StepInputs {
    final StepPlan calc;
    private final List<Expr> values;

    StepInputs(Relation input, Stream<Expr> needed, SqlNode where) {
        ExprText text = new ExprText(input.input().columns());
        values = inOrder(needed, input);
        calc = input.calc(
                values,
                values.stream()
                        .map(value -> Column.nullable(text.of(value), value.type()))
                        .toList(),
                where);
    }

    /** Each once, in the order of their text, so that reordering the SQL keeps the state. */
    static List<Expr> inOrder(Stream<Expr> values, Relation input) {
        ExprText text = new ExprText(input.input().columns());
        return values.distinct().sorted(Comparator.comparing(text::of)).toList();
    }

    @Nullable
    Integer place(@Nullable Expr value) {
        return value == null ? null : values.indexOf(value);
    }

    List<Integer> places(List<Expr> some) {
        return some.stream().map(values::indexOf).toList();
    }

    static StepPlan exchanged(StepPlan input, List<Integer> keys) {
        return new StepPlan.Exchange(nextId(input, "exchange"), input, keys);
    }

    /** An Exchange, and then the step that puts each worker's rows in order. */
    static StepPlan sorted(StepPlan input, List<Integer> keys) {
        return new RowtimeSort(nextId(input, "in-order"), exchanged(input, keys), keys, shape(input.columns()));
    }

    static String nextId(StepPlan input, String kind) {
        return new Relation(input, -1, null, List.of()).stepId(kind);
    }

    static String shape(List<Column> columns) {
        return columns.stream()
                .map(column -> column.name() + " " + column.type())
                .collect(Collectors.joining(", "));
    }

    static String duration(long micros) {
        return Duration.of(micros, ChronoUnit.MICROS).toString();
    }

    /** The same operator or function, on other operands. */
    static Expr withChildren(Expr expr, List<Expr> children, SqlType type) {
        if (expr instanceof Expr.Call call) {
            return new Expr.Call(call.operator(), children, type);
        }
        return expr instanceof Expr.FunctionCall call
                ? new Expr.FunctionCall(call.name(), children, type, call.jar())
                : expr;
    }

    /** Replaces the parts that have no operands. */
    static Expr withLeaves(Expr expr, UnaryOperator<Expr> replacement) {
        return expr.children().isEmpty()
                ? replacement.apply(expr)
                : withChildren(
                        expr,
                        expr.children().stream()
                                .map(child -> withLeaves(child, replacement))
                                .toList(),
                        expr.type());
    }
}
