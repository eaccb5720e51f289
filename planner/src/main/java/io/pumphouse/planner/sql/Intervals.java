package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlNode;

/** Reads intervals and the units of time. */
final class Intervals {
    private static final List<TimeGrain> DAY_TIME =
            List.of(TimeGrain.DAY, TimeGrain.HOUR, TimeGrain.MINUTE, TimeGrain.SECOND);
    private static final Pattern FIELD = Pattern.compile("\\d{1,18}(\\.\\d{1,9})?");

    private Intervals() {}

    static TimeGrain grain(SqlNode unit) {
        SqlIntervalQualifier qualifier = (SqlIntervalQualifier) unit;
        String name = Objects.requireNonNullElseGet(
                qualifier.timeFrameName, () -> qualifier.getStartUnit().name());
        List<String> names = Stream.of(TimeGrain.values()).map(TimeGrain::name).toList();
        int index = Names.find(names, name, unit);
        if (index < 0) {
            throw SqlException.at(unit, "no unit " + name + Names.hint(name, names, "the units are"));
        }
        return TimeGrain.valueOf(names.get(index));
    }

    /** An interval of one such unit. */
    static Expr.Literal one(TimeGrain grain) {
        return new Expr.Literal(
                String.valueOf(size(grain)), inMonths(grain) ? SqlType.INTERVAL_MONTHS : SqlType.INTERVAL);
    }

    static Expr.Literal of(SqlIntervalLiteral literal) {
        SqlIntervalLiteral.IntervalValue interval = literal.getValueAs(SqlIntervalLiteral.IntervalValue.class);
        List<TimeGrain> units = units(interval.getIntervalQualifier());
        String text = interval.getIntervalLiteral().strip();
        String[] fields = text.replaceFirst("^[+-]", "").split("[ :-]", -1);
        SqlException invalid = SqlException.at(
                literal,
                "'" + SqlException.shortened(text) + "' is not a valid interval of "
                        + units.stream().map(TimeGrain::name).collect(Collectors.joining(", ")));
        if (fields.length != units.size() || !Stream.of(fields).allMatch(FIELD.asMatchPredicate())) {
            throw invalid;
        }
        BigDecimal total = BigDecimal.ZERO;
        for (int i = 0; i < fields.length; i++) {
            BigDecimal amount = new BigDecimal(fields[i]).multiply(BigDecimal.valueOf(size(units.get(i))));
            boolean overflowsField = i > 0 && amount.compareTo(BigDecimal.valueOf(size(units.get(i - 1)))) >= 0;
            if (overflowsField || (amount.scale() > 0 && units.get(i) != TimeGrain.SECOND)) {
                throw invalid;
            }
            total = total.add(amount);
        }
        BigInteger whole = total.setScale(0, RoundingMode.HALF_UP).unscaledValue();
        if (whole.bitLength() >= Long.SIZE) {
            throw invalid;
        }
        boolean negative = text.startsWith("-") != (interval.getSign() < 0);
        return new Expr.Literal(
                String.valueOf(negative ? whole.negate() : whole),
                one(units.get(0)).type());
    }

    private static List<TimeGrain> units(SqlIntervalQualifier qualifier) {
        TimeGrain first = grain(qualifier);
        if (qualifier.isSingleDatetimeField()) {
            return List.of(first);
        }
        return inMonths(first)
                ? List.of(TimeGrain.YEAR, TimeGrain.MONTH)
                : DAY_TIME.subList(
                        DAY_TIME.indexOf(first),
                        DAY_TIME.indexOf(
                                        TimeGrain.valueOf(qualifier.getEndUnit().name()))
                                + 1);
    }

    private static boolean inMonths(TimeGrain grain) {
        return grain.compareTo(TimeGrain.MONTH) >= 0;
    }

    /** In months or in microseconds. */
    private static long size(TimeGrain grain) {
        return switch (grain) {
            case YEAR -> 12;
            case QUARTER -> 3;
            case MONTH -> 1;
            default -> grain.next(0);
        };
    }
}
