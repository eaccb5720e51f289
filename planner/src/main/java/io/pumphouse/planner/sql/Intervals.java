package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.IntervalUnits;
import io.pumphouse.model.type.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlNode;

/** Reads intervals and the units of time. */
final class Intervals {
    private Intervals() {}

    /** The first unit of a qualifier, as it was written. */
    static String name(SqlIntervalQualifier qualifier) {
        return Objects.requireNonNullElseGet(
                        qualifier.timeFrameName, () -> qualifier.getStartUnit().name())
                .replaceFirst("(?i)^SQL_TSI_", "");
    }

    static TimeGrain grain(SqlNode unit) {
        String name = name((SqlIntervalQualifier) unit);
        List<String> names = Stream.of(TimeGrain.values()).map(TimeGrain::name).toList();
        int index = Names.find(names, name, unit);
        if (index < 0) {
            throw SqlException.at(unit, "no unit " + name + Names.hint(name, names, "the units are"));
        }
        return TimeGrain.valueOf(names.get(index));
    }

    static IntervalUnits units(SqlIntervalQualifier qualifier) {
        TimeGrain first = grain(qualifier);
        return new IntervalUnits(
                first,
                qualifier.isSingleDatetimeField()
                        ? first
                        : TimeGrain.valueOf(qualifier.getEndUnit().name()));
    }

    /** An interval of one such unit. */
    static Expr.Literal one(TimeGrain grain) {
        return new Expr.Literal(
                String.valueOf(IntervalUnits.size(grain)),
                IntervalUnits.of(grain).type());
    }

    static Expr.Literal of(SqlIntervalLiteral literal) {
        SqlIntervalLiteral.IntervalValue interval = literal.getValueAs(SqlIntervalLiteral.IntervalValue.class);
        return read(interval.getSign(), interval.getIntervalLiteral(), interval.getIntervalQualifier(), literal);
    }

    /** {@code INTERVAL amount unit}. A variable gives a literal, since windows need one. */
    static Expr of(Expr amount, SqlIntervalQualifier qualifier, SqlNode where) {
        TypeKind kind = amount.type().kind();
        if (amount instanceof Expr.Literal literal
                && literal.value() != null
                && literal.secretVariable() == null
                && (kind.isText() || kind.isInteger())) {
            return read(1, literal.value(), qualifier, where);
        }
        return kind.isText()
                ? Operators.cast(amount, units(qualifier).type(), where)
                : Arithmetic.binary(Operator.MULTIPLY, one(grain(qualifier)), amount, where);
    }

    private static Expr.Literal read(int sign, String text, SqlIntervalQualifier qualifier, SqlNode where) {
        IntervalUnits units = units(qualifier);
        long amount = units.parse(text.strip())
                .orElseThrow(() -> SqlException.at(
                        where, "'" + SqlException.shortened(text) + "' is not a valid interval of " + units));
        return new Expr.Literal(String.valueOf(sign * amount), units.type());
    }
}
