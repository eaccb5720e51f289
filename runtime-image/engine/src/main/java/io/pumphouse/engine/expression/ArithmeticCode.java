package io.pumphouse.engine.expression;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.plan.ZonedGrain;
import io.pumphouse.model.type.IntervalUnits;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The code of arithmetic: a call of the method that has the operator's name. */
final class ArithmeticCode {
    private final ExprCode code;

    ArithmeticCode(ExprCode code) {
        this.code = code;
    }

    Value of(Expr.Call call) {
        SqlType left = call.operands().get(0).type();
        String method = "." + call.operator().name().toLowerCase(Locale.ROOT);
        if (left.kind() == TypeKind.DATE || left.kind() == TypeKind.TIME || left.kind() == TypeKind.TIMESTAMP) {
            return time(call, method);
        }
        if (left.kind().isInterval() && (call.operator() == Operator.FLOOR || call.operator() == Operator.CEIL)) {
            return interval(call);
        }
        List<Value> operands = code.operands(call);
        if (left.kind().isFloating()) {
            String arguments = operands.stream().map(Value::primitive).collect(Collectors.joining(", ", "(", ")"));
            return code.primitive(
                    call.type(),
                    operands,
                    code.source.constant(new FloatingArithmetic(call.type())) + method + arguments);
        }
        SqlType right = operands.get(operands.size() - 1).type();
        return code.into(
                call.type(), operands, code.source.constant(new ExactArithmetic(left, right, call.type())) + method);
    }

    private Value interval(Expr.Call call) {
        Value interval = code.of(call.operands().get(0));
        long unit = IntervalUnits.size(
                TimeGrain.valueOf(Literals.text(call.operands().get(1))));
        String sign = call.operator() == Operator.CEIL ? "-" : "";
        return code.primitive(
                call.type(),
                List.of(interval),
                sign + ExprCode.OPERATIONS + ".floorToMultiple(" + sign + interval.primitive() + ", " + unit + "L)");
    }

    private Value time(Expr.Call call, String method) {
        Value time = code.of(call.operands().get(0));
        String arithmetic = code.source.constant(new TimeArithmetic(time.type()));
        if (call.operator() == Operator.FLOOR || call.operator() == Operator.CEIL) {
            TimeGrain unit = TimeGrain.valueOf(Literals.text(call.operands().get(1)));
            String grain = call.operands().size() == 2 ? code.source.constant(unit) : inZone(unit, call);
            return code.primitive(
                    call.type(), List.of(time), arithmetic + method + "(" + time.primitive() + ", " + grain + ")");
        }
        Value other = code.of(call.operands().get(1));
        String amount = (call.operator() == Operator.SUBTRACT ? "-" : "") + other.primitive();
        String invocation = switch (other.type().kind()) {
            case INTERVAL -> {
                String zone = call.operands().size() == 2 ? "" : ", " + inZone(TimeGrain.DAY, call);
                yield (call.operator() == Operator.STEP ? ".step(" : ".plusMicros(") + time.primitive() + ", " + amount
                        + zone + ")";
            }
            case INTERVAL_MONTHS -> ".plusMonths(" + time.primitive() + ", " + amount + ")";
            default -> ".microsBetween(" + time.primitive() + ", " + other.primitive() + ")";
        };
        return code.primitive(call.type(), List.of(time, other), arithmetic + invocation);
    }

    private String inZone(TimeGrain unit, Expr.Call call) {
        return code.source.constant(
                new ZonedGrain(unit, ZoneId.of(Literals.text(call.operands().get(2)))));
    }
}
