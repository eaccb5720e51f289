package io.pumphouse.planner.sql;

import io.pumphouse.model.function.Notation;
import io.pumphouse.model.function.TimeField;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.IntervalUnits;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** Plans the forms that round, shift and take apart times. */
final class Times {
    private static final Map<String, String> FIELD_OF_FUNCTION =
            Map.of("DAYOFYEAR", "DOY", "DAYOFMONTH", "DAY", "DAYOFWEEK", "DOW");

    private static final Set<Operator> ROUNDINGS = Set.of(Operator.FLOOR, Operator.CEIL, Operator.STEP);

    private Times() {}

    /** @param operator FLOOR or CEIL */
    static Expr round(Operator operator, Expr value, TimeGrain grain, SqlNode where) {
        SqlType type = value.type();
        boolean inMonths = grain.compareTo(TimeGrain.MONTH) >= 0;
        if ((Types.isInterval(type) && inMonths != (type.kind() == TypeKind.INTERVAL_MONTHS))
                || (type.kind() == TypeKind.TIME && grain.compareTo(TimeGrain.DAY) >= 0)) {
            throw SqlException.at(where, "a value of " + type + " cannot be rounded to a " + grain);
        }
        Expr time = Types.isDatetime(type) || Types.isInterval(type)
                ? value
                : Operators.expect(value, SqlType.TIMESTAMP, where);
        return new Expr.Call(operator, List.of(time, Literals.text(grain.name())), time.type());
    }

    /** The arguments are a FLOOR, a CEIL or a STEP, and the zone. */
    static Expr inZone(Arguments arguments) {
        if (arguments.count() != 2
                || !(arguments.get(0) instanceof Expr.Call rounded)
                || !ROUNDINGS.contains(rounded.operator())
                || rounded.operands().size() != 2
                || rounded.type().kind() != TypeKind.TIMESTAMP) {
            throw SqlException.at(arguments.where(), "write FLOOR(timestamp TO unit AT TIME ZONE 'Europe/Paris')");
        }
        if (rounded.operator() == Operator.STEP
                && !Arithmetic.isWholeDays(rounded.operands().get(1))) {
            throw SqlException.at(
                    arguments.where(), "in a time zone a STEP is whole days; FLOOR takes hours and shorter units");
        }
        ZoneId zone = arguments.constant(1, "the time zone", Notation.ZONE, ZoneId.class);
        Expr name = new Expr.Literal(zone.getId(), SqlType.VARCHAR, arguments.secret(1));
        return new Expr.Call(
                rounded.operator(),
                List.of(rounded.operands().get(0), rounded.operands().get(1), name),
                rounded.type());
    }

    static Expr step(Arguments arguments) {
        Expr value = arguments.get(0);
        Expr size = arguments.get(1);
        boolean ofTime = size.type().kind() == TypeKind.INTERVAL;
        if (!ofTime && !(size.type().kind().isInteger() && (value.type().kind().isInteger() || Types.isNull(value)))) {
            throw SqlException.at(
                    arguments.where(),
                    "write STEP(integer BY integer), or STEP(timestamp BY interval) in days or shorter units; FLOOR takes months");
        }
        if (arguments.literal(1).filter(amount -> Long.parseLong(amount) <= 0).isPresent()) {
            throw SqlException.at(arguments.position(1), "the size of a STEP must be positive");
        }
        if (!ofTime) {
            Expr steps = Arithmetic.binary(Operator.DIVIDE, value, size, arguments.where());
            Expr multiple = Arithmetic.binary(Operator.MULTIPLY, steps, size, arguments.where());
            return Types.isNull(value) ? multiple : Types.convert(multiple, value.type());
        }
        // The interval may have more fraction digits than the time.
        SqlType type = value.type().isNanoTimestamp() ? value.type() : SqlType.TIMESTAMP;
        return new Expr.Call(
                Operator.STEP,
                List.of(Operators.expect(value, type, arguments.position(0)), Types.convert(size, SqlType.INTERVAL)),
                type);
    }

    /** {@code (later - earlier) units}. */
    static Expr difference(Functions functions, Arguments arguments, IntervalUnits units) {
        if (!arguments.values().stream().allMatch(time -> Types.isDatetime(time.type()) || Types.isNull(time))) {
            throw SqlException.at(arguments.where(), "only a difference of two times takes a unit");
        }
        if (units.type().kind() == TypeKind.INTERVAL_MONTHS) {
            Expr months = functions.fromCatalog(
                    arguments.with("TIMESTAMPDIFF", Literals.text("MONTH"), arguments.get(1), arguments.get(0)));
            return new Expr.Call(Operator.MULTIPLY, List.of(Intervals.one(TimeGrain.MONTH), months), units.type());
        }
        if (arguments.values().stream().anyMatch(Types::isNull)) {
            return new Expr.Literal(null, units.type());
        }
        Expr difference = Arithmetic.binary(Operator.SUBTRACT, arguments.get(0), arguments.get(1), arguments.where());
        return new Expr.Call(Operator.SUBTRACT, difference.children(), units.type());
    }

    static Expr add(Arguments arguments) {
        TimeGrain unit = arguments.constant(0, "the unit", Notation.UNIT, TimeGrain.class);
        Expr interval =
                Arithmetic.binary(Operator.MULTIPLY, Intervals.one(unit), arguments.get(1), arguments.position(1));
        Expr time = Types.isDatetime(arguments.get(2).type())
                ? arguments.get(2)
                : Operators.expect(arguments.get(2), SqlType.TIMESTAMP, arguments.position(2));
        return Arithmetic.binary(Operator.ADD, time, interval, arguments.where());
    }

    /** YEAR(t) and its like. */
    static Expr field(Functions functions, Arguments arguments) {
        String field = FIELD_OF_FUNCTION.getOrDefault(arguments.name(), arguments.name());
        return extract(functions, arguments.with("EXTRACT", Literals.text(field), arguments.get(0)));
    }

    static Expr extract(Functions functions, Arguments arguments) {
        TimeField field = arguments.constant(0, "the field", Notation.TIME_FIELD, TimeField.class);
        Expr time = Types.isNull(arguments.get(1)) ? new Expr.Literal(null, SqlType.TIMESTAMP) : arguments.get(1);
        if (!field.isPartOf(time.type().kind())) {
            throw SqlException.at(arguments.where(), "a value of " + time.type() + " has no " + field + " to extract");
        }
        if (field != TimeField.SECOND) {
            return functions.fromCatalog(arguments.with("EXTRACT", Literals.text(field.name()), time));
        }
        Expr millis =
                functions.fromCatalog(arguments.with("EXTRACT", Literals.text(TimeField.MILLISECOND.name()), time));
        return new Expr.Call(
                Operator.MULTIPLY,
                List.of(millis, new Expr.Literal("1", SqlType.decimal(3, 3))),
                SqlType.decimal(5, 3));
    }
}
