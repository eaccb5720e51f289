package io.pumphouse.model.type;

import io.pumphouse.model.plan.TimeGrain;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The units that an interval is written in, such as HOUR TO SECOND. An interval type keeps them in its precision, one bit
 * a unit. They matter only where a CAST reads text or gives a number.
 */
@SuppressWarnings("EnumOrdinal") // A plan's types hold these bits, so TimeGrain keeps its order.
public record IntervalUnits(TimeGrain first, TimeGrain last) {
    private static final Pattern FIELD = Pattern.compile("\\d{1,18}(\\.\\d{1,9})?");

    public static IntervalUnits of(TimeGrain unit) {
        return new IntervalUnits(unit, unit);
    }

    /** Empty for an interval whose units were never named, such as a bare difference of two times. */
    public static Optional<IntervalUnits> of(SqlType interval) {
        List<TimeGrain> named = IntStream.range(0, TimeGrain.values().length)
                .filter(bit -> (interval.precision() >> bit & 1) != 0)
                .mapToObj(bit -> TimeGrain.values()[bit])
                .toList();
        return named.isEmpty()
                ? Optional.empty()
                : Optional.of(new IntervalUnits(named.get(named.size() - 1), named.get(0)));
    }

    public SqlType type() {
        return SqlType.of(
                first.compareTo(TimeGrain.MONTH) >= 0 ? TypeKind.INTERVAL_MONTHS : TypeKind.INTERVAL,
                1 << first.ordinal() | 1 << last.ordinal());
    }

    /** One such unit, in months or in microseconds. */
    public static long size(TimeGrain unit) {
        return switch (unit) {
            case YEAR -> 12;
            case QUARTER -> 3;
            case MONTH -> 1;
            default -> unit.next(0);
        };
    }

    /** Reads text such as {@code -3 04:05}, giving months or microseconds. */
    public OptionalLong parse(String text) {
        List<TimeGrain> units = units();
        String[] fields = text.strip().replaceFirst("^[+-]", "").split("[ :-]", units.size() + 1);
        if (fields.length != units.size() || !Stream.of(fields).allMatch(FIELD.asMatchPredicate())) {
            return OptionalLong.empty();
        }
        BigDecimal total = BigDecimal.ZERO;
        for (int i = 0; i < fields.length; i++) {
            BigDecimal amount = new BigDecimal(fields[i]).multiply(BigDecimal.valueOf(size(units.get(i))));
            boolean overflowsField = i > 0 && amount.compareTo(BigDecimal.valueOf(size(units.get(i - 1)))) >= 0;
            if (overflowsField || (amount.scale() > 0 && units.get(i) != TimeGrain.SECOND)) {
                return OptionalLong.empty();
            }
            total = total.add(amount);
        }
        BigInteger whole = total.setScale(0, RoundingMode.HALF_UP).unscaledValue();
        return whole.bitLength() >= Long.SIZE
                ? OptionalLong.empty()
                : OptionalLong.of(text.strip().startsWith("-") ? -whole.longValue() : whole.longValue());
    }

    private List<TimeGrain> units() {
        return EnumSet.range(last, first).stream()
                .filter(unit -> unit == first || unit != TimeGrain.QUARTER)
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    @Override
    public String toString() {
        return first == last ? first.name() : first + " TO " + last;
    }
}
