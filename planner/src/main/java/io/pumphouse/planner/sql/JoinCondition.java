package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What a join asks of a pair, sorted into equalities between the sides, which are hashed, and the rest. Conditions come to
 * it as values of {@link #first} and {@link #second}, before any keys have widened the sides.
 */
final class JoinCondition {
    private static final int FIRST = 1;
    private static final int SECOND = 2;

    /**
     * Two values that must be equal, each in terms of its own side.
     *
     * @param term the condition that says so
     */
    record Key(Expr first, Expr second, Expr term) {}

    /** The places of the keys in each side, and the whole condition over the join's columns. */
    record Planned(
            List<Integer> firstKeys,
            List<Integer> secondKeys,
            @Nullable Expr condition) {}

    final JoinSide.Placed first;
    final JoinSide.Placed second;
    final List<Expr> terms = new ArrayList<>();

    private final Functions functions;
    private final SqlNode where;

    /** @param keepsTime the join's rows have the ROWTIME of the first side's */
    JoinCondition(JoinSide first, JoinSide second, boolean keepsTime, Functions functions, SqlNode where) {
        this.first = first.at(0, keepsTime);
        this.second = second.at(first.width(), false);
        this.functions = functions;
        this.where = where;
    }

    void add(Expr condition) {
        new Limits().count(condition, where);
        terms.addAll(Conjuncts.of(condition));
    }

    /** The equalities among some conditions. */
    List<Key> keys(List<Expr> conditions) {
        List<Key> keys = new ArrayList<>();
        for (Expr term : conditions) {
            if (term instanceof Expr.Call call && call.operator() == Operator.EQUAL) {
                int at = sides(call.operands().get(0)) == FIRST ? 0 : 1;
                Expr ofFirst = call.operands().get(at);
                Expr ofSecond = call.operands().get(1 - at);
                if (sides(ofFirst) == FIRST && sides(ofSecond) == SECOND) {
                    keys.add(new Key(replaced(ofFirst, this::original), replaced(ofSecond, this::original), term));
                }
            }
        }
        ExprText text = new ExprText(first.side().relation.input().columns());
        return keys.stream()
                .distinct()
                .sorted(Comparator.comparing(key -> text.of(key.first())))
                .toList();
    }

    boolean isOfFirst(Expr.ColumnRef column) {
        return column.index() < second.offset();
    }

    /** The value that a column holds, in terms of its own side. */
    Expr original(Expr.ColumnRef column) {
        JoinSide.Placed placed = isOfFirst(column) ? first : second;
        return placed.side().value(column.index() - placed.offset());
    }

    /** Which sides a value comes from, as bits. */
    private int sides(Expr value) {
        if (value instanceof Expr.ColumnRef column) {
            return isOfFirst(column) ? FIRST : SECOND;
        }
        if (value instanceof Expr.Rowtime) {
            return first.keepsTime() ? FIRST : FIRST | SECOND;
        }
        return value.children().stream().mapToInt(this::sides).reduce(0, (a, b) -> a | b);
    }

    /** Gives the sides columns for these keys. They are compared first, since rows whose hashes agree may yet differ. */
    Planned plan(List<Key> keys) {
        List<Integer> firstKeys = keys.stream()
                .map(key -> first.side().place(hashable(key.first(), key.second())))
                .toList();
        List<Integer> secondKeys = keys.stream()
                .map(key -> second.side().place(hashable(key.second(), key.first())))
                .toList();
        int offset = first.side().width();
        List<Expr> all = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            all.add(Operators.test(
                    Operator.EQUAL,
                    column(first.side(), 0, firstKeys.get(i)),
                    column(second.side(), offset, secondKeys.get(i))));
        }
        terms.stream()
                .filter(term -> keys.stream().noneMatch(key -> key.term().equals(term)))
                .map(term -> replaced(
                        term,
                        column -> isOfFirst(column)
                                ? column
                                : column(second.side(), offset, column.index() - second.offset())))
                .forEach(all::add);
        return new Planned(firstKeys, secondKeys, Conjuncts.all(all));
    }

    private static Expr column(JoinSide side, int offset, int place) {
        return new Expr.ColumnRef(offset + place, side.value(place).type());
    }

    /** The value in a form whose bytes are those of the other's whenever the two are equal. */
    private Expr hashable(Expr value, Expr other) {
        SqlType own = value.type();
        SqlType theirs = other.type();
        if (own.kind() == TypeKind.CHAR || theirs.kind() == TypeKind.CHAR) {
            return functions.call("RTRIM", List.of(value, Literals.text(" ")), where);
        }
        boolean scalesDiffer = Types.isExact(own) && own.scale() != theirs.scale();
        return scalesDiffer ? Types.convert(value, Types.commonNumber(own, theirs)) : value;
    }

    private static Expr replaced(Expr value, Function<Expr.ColumnRef, Expr> replacement) {
        return StepInputs.withLeaves(
                value, leaf -> leaf instanceof Expr.ColumnRef column ? replacement.apply(column) : leaf);
    }
}
