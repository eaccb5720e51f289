package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knows which expressions never change direction as ROWTIME rises. */
final class Monotonic {
    private enum Trend {
        CONSTANT,
        RISING,
        FALLING,
        NONE;

        Trend reversed() {
            return this == RISING ? FALLING : this == FALLING ? RISING : this;
        }

        Trend plus(Trend other) {
            return this == CONSTANT || this == other ? other : other == CONSTANT ? this : NONE;
        }
    }

    /** These keep the order of their first operand, if the others are constant. */
    private static final Set<String> KEEP_ORDER =
            Set.of("FLOOR", "CEIL", "ROUND", "TRUNCATE", "STEP", "UNIX_TIMESTAMP", "TO_TIMESTAMP", "TSDIFF");

    private final Relation input;

    Monotonic(Relation input) {
        this.input = input;
    }

    /** MONOTONIC(value). It is a conversion to the value's own type, which nothing else makes and which costs nothing. */
    static Expr asserted(Expr value) {
        return new Expr.Call(Operator.CONVERT, List.of(value), value.type());
    }

    /** Whether it is monotonic and not constant. */
    boolean moves(Expr expr) {
        Trend trend = trend(expr);
        return trend == Trend.RISING || trend == Trend.FALLING;
    }

    boolean rises(Expr expr) {
        return trend(expr) == Trend.RISING;
    }

    /** The same value from ROWTIME alone, so that it can be worked out for a watermark; empty if it needs a column. */
    Optional<Expr> ofRowtime(Expr expr) {
        if (input.isRowtime(expr)) {
            return Optional.of(Types.convert(new Expr.Rowtime(), expr.type()));
        }
        List<Expr> children = expr.children().stream()
                .flatMap(child -> ofRowtime(child).stream())
                .toList();
        if (expr instanceof Expr.ColumnRef || children.size() < expr.children().size()) {
            return Optional.empty();
        }
        return Optional.of(Carried.withChildren(expr, children));
    }

    private Trend trend(Expr expr) {
        if (expr instanceof Expr.Literal) {
            return Trend.CONSTANT;
        }
        if (expr instanceof Expr.ColumnRef column) {
            return input.isRowtime(expr) || input.risingColumns().contains(column.index()) ? Trend.RISING : Trend.NONE;
        }
        if (expr instanceof Expr.Rowtime) {
            return Trend.RISING;
        }
        if (expr instanceof Expr.FunctionCall call && call.arguments().isEmpty()) {
            // The clock is no constant, and even the time of the pump's start changes at a restart.
            return Trend.NONE;
        }
        List<Trend> trends = expr.children().stream().map(this::trend).toList();
        if (trends.stream().allMatch(Trend.CONSTANT::equals)) {
            return Trend.CONSTANT;
        }
        Trend first = trends.get(0);
        Expr operand = expr.children().get(0);
        String name = expr instanceof Expr.Call call
                ? call.operator().name()
                : expr instanceof Expr.FunctionCall call && call.jar() == null ? call.name() : "";
        return switch (name) {
            case "ADD" -> first.plus(trends.get(1));
            case "SUBTRACT" -> first.plus(trends.get(1).reversed());
            case "NEGATE" -> first.reversed();
            case "MULTIPLY" ->
                first == Trend.CONSTANT
                        ? scaled(trends.get(1), operand)
                        : scaled(first, expr.children().get(1));
            case "DIVIDE" -> scaled(first, expr.children().get(1));
            case "CONVERT", "CAST" -> {
                boolean asserted = name.equals("CONVERT") && operand.type().equals(expr.type());
                yield asserted && first == Trend.NONE
                        ? Trend.RISING
                        : asserted || keepsOrder(expr.type()) ? first : Trend.NONE;
            }
            default ->
                KEEP_ORDER.contains(name) && trends.stream().skip(1).allMatch(Trend.CONSTANT::equals)
                        ? first
                        : Trend.NONE;
        };
    }

    private static Trend scaled(Trend trend, Expr factor) {
        if (factor instanceof Expr.Call call && call.operator() == Operator.CONVERT) {
            return scaled(trend, call.operands().get(0));
        }
        if (factor instanceof Expr.Call call && call.operator() == Operator.NEGATE) {
            return scaled(trend.reversed(), call.operands().get(0));
        }
        if (!(factor instanceof Expr.Literal literal) || literal.value() == null) {
            return Trend.NONE;
        }
        double value = Double.parseDouble(literal.value());
        return value > 0 ? trend : value < 0 ? trend.reversed() : Trend.CONSTANT;
    }

    /** A time of day starts again at midnight, and text has an order of its own. */
    private static boolean keepsOrder(SqlType type) {
        return Types.isNumber(type) || Types.isDated(type) || type.kind() == TypeKind.INTERVAL;
    }
}
