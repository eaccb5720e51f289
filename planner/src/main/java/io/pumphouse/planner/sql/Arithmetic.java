package io.pumphouse.planner.sql;

import static io.pumphouse.planner.sql.Types.wholeDigits;
import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The types of arithmetic. Nothing is computed here, so a constant behaves just as a column does. */
final class Arithmetic {
    private static final int LEAST_QUOTIENT_SCALE = 6;
    /** Enough that rounding a mean again, into a column, all but never moves it. */
    private static final int EXTRA_MEAN_SCALE = 10;

    private static final SqlType INTERVAL_FACTOR = SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, 12);

    private Arithmetic() {}

    static Expr binary(Operator operator, Expr first, Expr second, SqlNode where) {
        Expr left = typedLike(first, second);
        Expr right = typedLike(second, first);
        Expr result = Types.isNumber(left.type()) && Types.isNumber(right.type())
                ? numbers(operator, left, right)
                : times(operator, left, right);
        if (result == null) {
            throw SqlException.at(
                    where,
                    "cannot "
                            + (operator == Operator.MOD
                                    ? "take MOD of"
                                    : operator.name().toLowerCase(Locale.ROOT))
                            + " " + Types.show(first.type()) + " and " + Types.show(second.type())
                            + (Types.isDatetime(left.type())
                                    ? "; add or subtract an interval, such as INTERVAL '1' HOUR"
                                    : "; CAST them to numbers, or join text with ||"));
        }
        return result;
    }

    static Expr unary(Operator operator, Expr value, SqlNode where) {
        Expr operand = typedLike(value, value);
        SqlType type = operand.type();
        boolean rounds = operator == Operator.FLOOR || operator == Operator.CEIL;
        if (!Types.isNumber(type) && (rounds || !Types.isInterval(type))) {
            throw SqlException.at(
                    where,
                    "expected a number but found " + type
                            + (rounds && Types.isDated(type)
                                    ? "; name a unit, as in FLOOR(ROWTIME TO MINUTE)"
                                    : "; CAST it to one"));
        }
        return new Expr.Call(
                operator,
                List.of(operand),
                rounds && type.scale() > 0 ? Types.decimal(wholeDigits(type) + 1, 0) : type);
    }

    /**
     * A DECIMAL loses the places that a constant number of them drops.
     *
     * @param operator ROUND or TRUNCATE
     */
    static Expr toPlaces(Operator operator, Arguments arguments) {
        Expr value = typedLike(arguments.get(0), arguments.get(0));
        Expr places = arguments.count() == 1 ? Literals.integer(0) : typedLike(arguments.get(1), value);
        SqlType type = value.type();
        if (!Types.isNumber(type) || !places.type().kind().isInteger()) {
            throw SqlException.at(
                    arguments.where(), arguments.name() + " takes a number, and perhaps a whole number of places");
        }
        if (type.kind() == TypeKind.DECIMAL) {
            long kept = places instanceof Expr.Literal literal
                            && literal.value() != null
                            && literal.secretVariable() == null
                    ? Long.parseLong(literal.value())
                    : type.scale();
            type = Types.decimal(wholeDigits(type) + 1, (int) Math.max(0, Math.min(kept, type.scale())));
        } else if (type.kind().isInteger()) {
            type = Types.commonNumber(type, SqlType.INTEGER);
        }
        return new Expr.Call(operator, List.of(value, places), type);
    }

    static SqlType sum(SqlType argument) {
        if (argument.kind() == TypeKind.DECIMAL) {
            return SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, argument.scale());
        }
        return argument.kind().isInteger() ? SqlType.BIGINT : SqlType.DOUBLE;
    }

    static SqlType mean(SqlType argument) {
        int whole = wholeDigits(argument);
        return argument.kind() == TypeKind.DECIMAL
                ? Types.decimal(
                        whole, Math.min(argument.scale() + EXTRA_MEAN_SCALE, SqlType.MAX_DECIMAL_DIGITS - whole))
                : SqlType.DOUBLE;
    }

    private static Expr typedLike(Expr expr, Expr other) {
        if (!expr.type().equals(Types.UNTYPED_NULL)) {
            return expr;
        }
        return Types.convert(expr, Types.isDatetime(other.type()) ? SqlType.INTERVAL : SqlType.INTEGER);
    }

    private static Expr numbers(Operator operator, Expr left, Expr right) {
        SqlType common = Types.commonNumber(left.type(), right.type());
        if (common.kind().isFloating()) {
            return new Expr.Call(operator, List.of(Types.convert(left, common), Types.convert(right, common)), common);
        }
        SqlType type = common.kind().isInteger()
                ? Types.commonNumber(common, SqlType.INTEGER)
                : decimalResult(operator, digits(left), digits(right));
        return new Expr.Call(operator, List.of(left, right), type);
    }

    /** Beside a DECIMAL an integer literal counts only the digits that it has, unless their number is a secret. */
    private static SqlType digits(Expr expr) {
        return expr instanceof Expr.Literal literal
                        && literal.value() != null
                        && literal.secretVariable() == null
                        && literal.type().kind().isInteger()
                ? SqlType.decimal(new BigDecimal(literal.value()).precision(), 0)
                : expr.type();
    }

    private static SqlType decimalResult(Operator operator, SqlType left, SqlType right) {
        int scale = Math.max(left.scale(), right.scale());
        return switch (operator) {
            case MULTIPLY -> Types.decimal(wholeDigits(left) + wholeDigits(right), left.scale() + right.scale());
            case DIVIDE -> {
                int whole = wholeDigits(left) + right.scale();
                int wanted = left.scale() + wholeDigits(right) + right.scale() + 1;
                int least = Math.max(LEAST_QUOTIENT_SCALE, left.scale());
                yield Types.decimal(whole, Math.max(least, Math.min(wanted, SqlType.MAX_DECIMAL_DIGITS - whole)));
            }
            case MOD -> Types.decimal(Math.min(wholeDigits(left), wholeDigits(right)), scale);
            default -> Types.decimal(Math.max(wholeDigits(left), wholeDigits(right)) + 1, scale);
        };
    }

    private static @Nullable Expr times(Operator operator, Expr left, Expr right) {
        SqlType first = left.type();
        SqlType second = right.type();
        boolean additive = operator == Operator.ADD || operator == Operator.SUBTRACT;
        if ((operator == Operator.ADD && Types.isInterval(first) && Types.isDatetime(second))
                || (operator == Operator.MULTIPLY && Types.isNumber(first) && Types.isInterval(second))) {
            return times(operator, right, left);
        }
        if (additive && Types.isDatetime(first) && Types.isInterval(second)) {
            return shifted(operator, left, right);
        }
        if (additive && Types.isInterval(first) && first.kind() == second.kind()) {
            return new Expr.Call(operator, List.of(left, right), requireNonNull(Types.common(first, second)));
        }
        if (!additive && operator != Operator.MOD && Types.isInterval(first) && Types.isNumber(second)) {
            return new Expr.Call(
                    operator,
                    List.of(left, Types.isExact(second) ? right : Types.convert(right, INTERVAL_FACTOR)),
                    first);
        }
        SqlType common = Types.common(first, second);
        return operator == Operator.SUBTRACT && common != null && Types.isDatetime(common)
                ? new Expr.Call(
                        operator, List.of(Types.convert(left, common), Types.convert(right, common)), SqlType.INTERVAL)
                : null;
    }

    /** A DATE stays one only if the interval is sure to be whole days. */
    private static @Nullable Expr shifted(Operator operator, Expr time, Expr interval) {
        TypeKind kind = time.type().kind();
        boolean months = interval.type().kind() == TypeKind.INTERVAL_MONTHS;
        if (kind == TypeKind.TIME && months) {
            return null;
        }
        SqlType type = kind == TypeKind.DATE && (months || isWholeDays(interval))
                ? SqlType.DATE
                : SqlType.of(
                        kind == TypeKind.TIME ? kind : TypeKind.TIMESTAMP,
                        Math.max(6, time.type().precision()));
        return new Expr.Call(operator, List.of(Types.convert(time, type), interval), type);
    }

    static boolean isWholeDays(Expr interval) {
        if (interval instanceof Expr.Call call && call.operator() == Operator.MULTIPLY) {
            return isWholeDays(call.operands().get(0))
                    && call.operands().get(1).type().kind().isInteger();
        }
        return interval instanceof Expr.Literal literal
                && literal.value() != null
                && Long.parseLong(literal.value()) % TimeGrain.MICROS_PER_DAY == 0;
    }
}
