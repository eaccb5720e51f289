package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Reads the constants that shape windows and aggregates. They are shown in state shapes, so none may be a secret. */
final class WindowSizes {
    private static final long LONGEST_DAYS = 36_500;

    private WindowSizes() {}

    /** In microseconds. */
    static long interval(SqlNode node, Binder binder, String what) {
        Expr value = binder.bind(node);
        BigDecimal micros = value.type().kind() == TypeKind.INTERVAL ? constant(value, node) : null;
        if (micros == null) {
            throw SqlException.at(
                    node, what + " must be a constant interval of days or less, such as INTERVAL '5' MINUTE");
        }
        if (micros.signum() < 0 || micros.doubleValue() > (double) (LONGEST_DAYS * TimeGrain.MICROS_PER_DAY)) {
            throw SqlException.at(node, what + " must be from 0 to " + LONGEST_DAYS + " days");
        }
        return micros.longValue();
    }

    static long positiveInterval(SqlNode node, Binder binder, String what) {
        long micros = interval(node, binder, what);
        if (micros == 0) {
            throw SqlException.at(node, what + " must be longer than 0");
        }
        return micros;
    }

    static long whole(SqlNode node, Binder binder, String what, int least, int most) {
        Expr value = binder.bind(node);
        BigDecimal number = value.type().kind().isInteger() ? constant(value, node) : null;
        if (number == null || number.doubleValue() < least || number.doubleValue() > most) {
            throw SqlException.at(node, what + " must be a whole number from " + least + " to " + most);
        }
        return number.longValue();
    }

    static String text(SqlNode node, Binder binder, String what) {
        String text = binder.bind(node) instanceof Expr.Literal literal
                        && literal.type().kind().isText()
                ? openValue(literal, node)
                : null;
        if (text == null) {
            throw SqlException.at(node, what + " must be text in quotes");
        }
        return text;
    }

    /** The number that a vector would hold for it, less any scale; null if it is not plainly a constant. */
    static @Nullable BigDecimal constant(Expr expr, SqlNode where) {
        if (expr instanceof Expr.Literal literal) {
            String value = openValue(literal, where);
            return value == null || !value.matches("-?\\d+")
                    ? null
                    : new BigDecimal(new BigInteger(value), literal.type().scale());
        }
        if (!(expr instanceof Expr.Call call)) {
            return null;
        }
        Expr operand = call.operands().get(0);
        BigDecimal first = constant(operand, where);
        if (first == null) {
            return null;
        }
        return switch (call.operator()) {
            case NEGATE -> first.negate();
            case CONVERT ->
                (Types.isExact(call.type()) || isMicros(call.type()))
                                && (Types.isExact(operand.type()) || isMicros(operand.type()))
                        ? first
                        : null;
            case MULTIPLY -> {
                BigDecimal second = constant(call.operands().get(1), where);
                yield second == null ? null : first.multiply(second);
            }
            default -> null;
        };
    }

    static boolean isMicros(SqlType type) {
        return type.kind() == TypeKind.TIMESTAMP && !type.isNanoTimestamp();
    }

    private static @Nullable String openValue(Expr.Literal literal, SqlNode where) {
        if (literal.secretVariable() != null) {
            throw SqlException.at(
                    where,
                    "$(" + literal.secretVariable()
                            + ") is a secret, and this value is shown; set it as a plain option");
        }
        return literal.value();
    }
}
