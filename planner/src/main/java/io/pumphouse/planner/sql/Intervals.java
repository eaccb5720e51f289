package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.IntervalUnits;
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
        IntervalUnits units = units(interval.getIntervalQualifier());
        String text = interval.getIntervalLiteral().strip();
        long amount = units.parse(text)
                .orElseThrow(() -> SqlException.at(
                        literal, "'" + SqlException.shortened(text) + "' is not a valid interval of " + units));
        return new Expr.Literal(String.valueOf(interval.getSign() * amount), units.type());
    }
}
