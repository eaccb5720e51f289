package io.pumphouse.planner.sql;

import static io.pumphouse.model.type.SqlType.MAX_DECIMAL_DIGITS;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.IntervalUnits;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which types mix, and which become which. */
final class Types {
    /** The type of a bare NULL until its use gives it another. No user can declare it. */
    static final SqlType UNTYPED_NULL = SqlType.varchar(0);

    private Types() {}

    static boolean isExact(SqlType type) {
        return type.kind().isInteger() || type.kind() == TypeKind.DECIMAL;
    }

    static boolean isNumber(SqlType type) {
        return isExact(type) || type.kind().isFloating();
    }

    static boolean isInterval(SqlType type) {
        return type.kind().isInterval();
    }

    static boolean isDated(SqlType type) {
        return type.kind() == TypeKind.DATE || type.kind() == TypeKind.TIMESTAMP;
    }

    static boolean isDatetime(SqlType type) {
        return isDated(type) || type.kind() == TypeKind.TIME;
    }

    /** The most digits that an exact type has before the point. */
    static int wholeDigits(SqlType type) {
        return switch (type.kind()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> type.precision() - type.scale();
        };
    }

    /** Past the most digits there can be, whole digits give way; a value that needed them is a bad row. */
    static SqlType decimal(int wholeDigits, int scale) {
        return SqlType.decimal(
                Math.max(1, Math.min(wholeDigits + scale, MAX_DECIMAL_DIGITS)), Math.min(scale, MAX_DECIMAL_DIGITS));
    }

    /** The type that holds the values of both, or null if they do not mix. */
    static @Nullable SqlType common(SqlType left, SqlType right) {
        if (left.equals(right) || right.equals(UNTYPED_NULL)) {
            return left;
        }
        if (left.equals(UNTYPED_NULL)) {
            return right;
        }
        if (isNumber(left) && isNumber(right)) {
            return commonNumber(left, right);
        }
        if (isInterval(left) && left.kind() == right.kind()) {
            return SqlType.of(left.kind(), left.precision() | right.precision());
        }
        int precision = Math.max(left.precision(), right.precision());
        if (left.kind().isText() && right.kind().isText()) {
            return SqlType.of(left.kind() == right.kind() ? left.kind() : TypeKind.VARCHAR, precision);
        }
        if (left.kind().isBinary() && right.kind().isBinary()) {
            return SqlType.of(TypeKind.VARBINARY, precision);
        }
        if (isDated(left) && isDated(right)) {
            return SqlType.of(TypeKind.TIMESTAMP, precision);
        }
        if (left.kind() != right.kind()
                || left.children().size() != right.children().size()) {
            return null;
        }
        List<Column> children = new ArrayList<>();
        for (int i = 0; i < left.children().size(); i++) {
            SqlType child = common(left.child(i), right.child(i));
            if (child == null) {
                return null;
            }
            Column first = left.children().get(i);
            children.add(new Column(
                    first.name(),
                    child,
                    first.nullable() || right.children().get(i).nullable()));
        }
        return new SqlType(left.kind(), precision, 0, List.copyOf(children));
    }

    static SqlType commonNumber(SqlType left, SqlType right) {
        if (left.kind().isFloating() || right.kind().isFloating()) {
            return left.equals(right) ? left : SqlType.DOUBLE;
        }
        if (left.kind().isInteger() && right.kind().isInteger()) {
            return wholeDigits(left) >= wholeDigits(right) ? left : right;
        }
        return decimal(Math.max(wholeDigits(left), wholeDigits(right)), Math.max(left.scale(), right.scale()));
    }

    /** Whether INSERT, or a call, converts it unasked. */
    static boolean isAssignable(SqlType from, SqlType to) {
        return converts(from, to, false);
    }

    static boolean isCastable(SqlType from, SqlType to) {
        return converts(from, to, true);
    }

    private static boolean converts(SqlType from, SqlType to, boolean explicit) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (from.equals(UNTYPED_NULL)) {
            return true;
        }
        if (source.isNested() || target.isNested()) {
            return source == target
                    && from.children().size() == to.children().size()
                    && IntStream.range(0, to.children().size())
                            .allMatch(i -> converts(from.child(i), to.child(i), explicit));
        }
        if (source.isBinary() || target.isBinary()) {
            return source.isBinary() && target.isBinary();
        }
        if (source == target
                || (isNumber(from) && isNumber(to))
                || (source.isText() && target.isText())
                || (source == TypeKind.DATE && target == TypeKind.TIMESTAMP)) {
            return true;
        }
        return explicit
                && (source.isText()
                        || target.isText()
                        || (isInterval(from)
                                && isNumber(to)
                                && IntervalUnits.of(from).isPresent())
                        || (isDatetime(from)
                                && isDatetime(to)
                                && (source == TypeKind.TIMESTAMP || target == TypeKind.TIMESTAMP)));
    }

    /** For an expression that is assignable to the type. */
    static Expr convert(Expr expr, SqlType type) {
        return apply(Operator.CONVERT, expr, type);
    }

    /** Converts to a {@link #common} type. A CHAR among VARCHARs loses its padding, so that it equals what it did. */
    static Expr mix(Expr expr, SqlType common) {
        if (expr.type().kind() != TypeKind.CHAR || common.kind() != TypeKind.VARCHAR) {
            return convert(expr, common);
        }
        List<Expr> arguments = List.of(convert(expr, SqlType.VARCHAR), Literals.text(" "));
        return convert(new Expr.FunctionCall("RTRIM", arguments, SqlType.VARCHAR, null), common);
    }

    /** @param operator CAST, TRY_CAST or CONVERT */
    static Expr apply(Operator operator, Expr expr, SqlType type) {
        if (expr.type().equals(type)) {
            return expr;
        }
        if (expr instanceof Expr.Literal literal
                && isInterval(type)
                && literal.type().kind() == type.kind()) {
            return new Expr.Literal(literal.value(), type, literal.secretVariable());
        }
        return isNull(expr) ? new Expr.Literal(null, type) : new Expr.Call(operator, List.of(expr), type);
    }

    static boolean isNull(Expr expr) {
        return expr instanceof Expr.Literal literal && literal.value() == null;
    }

    /** The type as a message shows it. */
    static String show(SqlType type) {
        return type.equals(UNTYPED_NULL) ? "NULL" : type.toString();
    }
}
