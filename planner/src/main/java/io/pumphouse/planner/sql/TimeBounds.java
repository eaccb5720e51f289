package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.WindowJoin;
import io.pumphouse.model.type.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Reads how far apart two rows may be from the condition of a join that has no OVER. */
final class TimeBounds {
    private static final Set<Operator> AT_MOST = Set.of(Operator.LESS, Operator.LESS_OR_EQUAL, Operator.EQUAL);
    private static final Set<Operator> AT_LEAST = Set.of(Operator.GREATER, Operator.GREATER_OR_EQUAL, Operator.EQUAL);

    /** The least and the most that a difference of two times may be, in microseconds. */
    record Span(long least, long most) {
        static final Span NONE = new Span(0, 0);

        Span plus(Span other) {
            return new Span(least + other.least, most + other.most);
        }

        Span negated() {
            return new Span(-most, -least);
        }
    }

    /**
     * The terms of WHERE that a join can see.
     *
     * @param hold pairs that fail them need not be given
     */
    record Filters(List<Expr> terms, boolean hold) {}

    /** A time that lies within a span of the ROWTIME of one side. */
    private record Time(boolean ofLeft, Span span) {}

    /** By the id of a join, how far each of its columns that holds an input's time may be from its ROWTIME. */
    private final Map<String, Map<Integer, Span>> joined = new HashMap<>();

    /** The right row's ROWTIME less the left row's. It refuses a condition on times that would quietly never hold. */
    Span written(JoinCondition condition, Filters filters, SqlNode where) {
        List<Expr> all =
                Stream.concat(condition.terms.stream(), filters.terms.stream()).toList();
        long least = Long.MIN_VALUE;
        long most = Long.MAX_VALUE;
        for (Expr term : filters.hold ? all : condition.terms) {
            if (term instanceof Expr.Call call && call.operands().size() == 2) {
                Time a = time(call.operands().get(0), condition);
                Time b = time(call.operands().get(1), condition);
                if (a != null && b != null && a.ofLeft != b.ofLeft) {
                    Span whenEqual = a.ofLeft ? a.span.plus(b.span.negated()) : b.span.plus(a.span.negated());
                    boolean bindsAbove = (a.ofLeft ? AT_LEAST : AT_MOST).contains(call.operator());
                    boolean bindsBelow = (a.ofLeft ? AT_MOST : AT_LEAST).contains(call.operator());
                    most = bindsAbove ? Math.min(most, whenEqual.most) : most;
                    least = bindsBelow ? Math.max(least, whenEqual.least) : least;
                }
            }
        }
        if (least > most) {
            throw SqlException.at(where, "no two rows can meet these bounds on their times; swap them");
        }
        if (least != Long.MIN_VALUE && most != Long.MAX_VALUE) {
            return new Span(least, most);
        }
        if (all.stream().anyMatch(term -> relatesTimes(term, condition))) {
            throw SqlException.at(
                    where,
                    "the join compares times, but only rows with equal ROWTIME would meet; bound one ROWTIME from both"
                            + " sides in ON (b.ROWTIME BETWEEN a.ROWTIME AND a.ROWTIME + INTERVAL '1' HOUR), or say how"
                            + " long a stream's rows stay: FROM a OVER (RANGE INTERVAL '1' HOUR PRECEDING) JOIN b");
        }
        return Span.NONE;
    }

    private @Nullable Time time(Expr value, JoinCondition condition) {
        Expr bare = bare(value);
        if (bare instanceof Expr.ColumnRef column) {
            boolean ofLeft = condition.isOfFirst(column);
            Span span = span((ofLeft ? condition.first : condition.second).side(), condition.original(column));
            return span == null ? null : new Time(ofLeft, span);
        }
        if (bare instanceof Expr.Call call
                && Set.of(Operator.ADD, Operator.SUBTRACT).contains(call.operator())) {
            Time base = time(call.operands().get(0), condition);
            Long micros = micros(call.operands().get(1));
            if (base != null && micros != null) {
                long shift = call.operator() == Operator.ADD ? micros : -micros;
                Span span = base.span.plus(new Span(shift, shift));
                return Math.abs(span.most) > JoinFrame.LONGEST_MICROS ? null : new Time(base.ofLeft, span);
            }
        }
        return null;
    }

    /** How far a value of a side may be from the side's ROWTIME; null if that is not known. */
    private @Nullable Span span(JoinSide side, Expr value) {
        if (side.relation.isRowtime(value)) {
            return value.type().isNanoTimestamp() ? new Span(-1, 1) : Span.NONE;
        }
        return value instanceof Expr.ColumnRef column
                ? joined.getOrDefault(side.relation.input().id(), Map.of()).get(column.index())
                : null;
    }

    /** Notes the times among a side's columns for the next join, and tells whether the side's own is always the join's. */
    boolean note(WindowJoin join, JoinSide side, boolean isLeft) {
        WindowJoin.Side planned = isLeft ? join.left() : join.right();
        if (planned.count() != null) {
            return false;
        }
        boolean ownStamp = join.stamp() == (isLeft ? WindowJoin.Stamp.LEFT : WindowJoin.Stamp.RIGHT);
        boolean otherStamp = !ownStamp && join.stamp() != WindowJoin.Stamp.LATER;
        Span apart = new Span(join.earliest(), join.latest());
        Span lessOther = isLeft ? apart.negated() : apart;
        Span lessStamp = new Span(
                ownStamp && !planned.preserved() ? 0 : Math.min(0, lessOther.least),
                otherStamp ? Math.max(0, lessOther.most) : 0);
        int offset = isLeft ? 0 : join.left().input().columns().size();
        for (int place = 0; place < side.width(); place++) {
            Span span = span(side, side.value(place));
            if (span != null) {
                joined.computeIfAbsent(join.id(), id -> new HashMap<>()).put(offset + place, span.plus(lessStamp));
            }
        }
        return lessStamp.equals(Span.NONE);
    }

    /** Two columns that are simply equal, such as the starts of two windows, say nothing about waiting. */
    private static boolean relatesTimes(Expr term, JoinCondition condition) {
        boolean plainEquality = term instanceof Expr.Call call
                && call.operator() == Operator.EQUAL
                && call.operands().stream().allMatch(operand -> bare(operand) instanceof Expr.ColumnRef);
        return !plainEquality
                && times(term).map(condition::isOfFirst).distinct().count() > 1;
    }

    private static Stream<Expr.ColumnRef> times(Expr value) {
        return value instanceof Expr.ColumnRef column && column.type().kind() == TypeKind.TIMESTAMP
                ? Stream.of(column)
                : value.children().stream().flatMap(TimeBounds::times);
    }

    /** The length of a literal interval of days or less, unless it is beyond all reason. */
    static @Nullable Long micros(Expr interval) {
        if (interval instanceof Expr.Literal literal
                && literal.type().kind() == TypeKind.INTERVAL
                && literal.value() != null) {
            long micros = Long.parseLong(literal.value());
            return micros < -JoinFrame.LONGEST_MICROS || micros > JoinFrame.LONGEST_MICROS ? null : micros;
        }
        return null;
    }

    /** Without the conversions that make it comparable. */
    static Expr bare(Expr value) {
        return value instanceof Expr.Call call && call.operator() == Operator.CONVERT
                ? bare(call.operands().get(0))
                : value;
    }
}
