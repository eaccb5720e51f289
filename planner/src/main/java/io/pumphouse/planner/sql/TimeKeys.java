package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.plan.TimeWindows;
import io.pumphouse.model.type.SqlType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Finds the windows in the keys of a GROUP BY that are worked out from ROWTIME alone. */
final class TimeKeys {
    private final Relation input;

    TimeKeys(Relation input) {
        this.input = input;
    }

    /**
     * The value in terms of ROWTIME, spelled the same whether it was written with that or with the stream's own time
     * column; null if it needs another column. It keeps every microsecond, so that windows change exactly on their edges.
     */
    @Nullable
    Expr onRowtime(Expr expr) {
        if (input.isRowtime(expr)) {
            return WindowSizes.isMicros(expr.type())
                    ? new Expr.Rowtime()
                    : Types.convert(new Expr.Rowtime(), expr.type());
        }
        if (expr.children().isEmpty()) {
            return expr instanceof Expr.ColumnRef ? null : expr;
        }
        List<Expr> children = new ArrayList<>();
        for (Expr child : expr.children()) {
            Expr rewritten = onRowtime(child);
            if (rewritten == null) {
                return null;
            }
            children.add(rewritten);
        }
        Expr first = children.get(0);
        SqlType type = expr.type().equals(expr.children().get(0).type()) ? first.type() : expr.type();
        return is(expr, Operator.CONVERT) && first.type().equals(type)
                ? first
                : StepInputs.withChildren(expr, children, type);
    }

    /** @param keys monotonic results of {@link #onRowtime} */
    static TimeWindows windows(List<Expr> keys, SqlNode where) {
        TimeGrain unit = keys.size() == 1 ? floorUnit(keys.get(0)) : null;
        if (unit != null) {
            Expr floored = keys.get(0).children().get(0);
            TimeWindows simple =
                    floored instanceof Expr.Rowtime ? new TimeWindows.Calendar(unit) : divided(floored, unit, where);
            if (simple != null) {
                return simple;
            }
        }
        return new TimeWindows.ByValue(
                keys, keys.stream().anyMatch(key -> key instanceof Expr.Rowtime || roundsUp(key)));
    }

    /**
     * Kinesis's {@code FLOOR((ROWTIME - origin) SECOND / n TO SECOND)}. The quotient is rounded to microseconds, so by
     * its value each window would end a few of them early.
     */
    private static @Nullable TimeWindows divided(Expr quotient, TimeGrain unit, SqlNode where) {
        if (!is(quotient, Operator.DIVIDE) || !is(quotient.children().get(0), Operator.SUBTRACT)) {
            return null;
        }
        List<Expr> times = quotient.children().get(0).children();
        BigDecimal origin = WindowSizes.constant(times.get(1), where);
        BigDecimal divisor = WindowSizes.constant(quotient.children().get(1), where);
        if (!(times.get(0) instanceof Expr.Rowtime)
                || origin == null
                || divisor == null
                || divisor.doubleValue() < 1
                || divisor.doubleValue() > 1e6) {
            return null;
        }
        return new TimeWindows.Fixed(
                divisor.multiply(BigDecimal.valueOf(unit.next(0))).longValue(), origin.longValue());
    }

    private static @Nullable TimeGrain floorUnit(Expr key) {
        return is(key, Operator.FLOOR)
                        && key.children().size() == 2
                        && key.children().get(1) instanceof Expr.Literal unit
                        && unit.value() != null
                ? TimeGrain.valueOf(unit.value())
                : null;
    }

    private static boolean roundsUp(Expr expr) {
        return is(expr, Operator.CEIL)
                || (expr instanceof Expr.FunctionCall call && call.name().startsWith("CEIL"))
                || expr.children().stream().anyMatch(TimeKeys::roundsUp);
    }

    private static boolean is(Expr expr, Operator operator) {
        return expr instanceof Expr.Call call && call.operator() == operator;
    }
}
