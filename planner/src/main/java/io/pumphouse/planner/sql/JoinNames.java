package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The names that a join gives. The columns of USING or NATURAL are given once, and first. */
final class JoinNames {
    /** The places of a column's two items. */
    private record Shared(int left, int right, SqlNode where) {}

    private final JoinType type;
    private final List<Shared> shared = new ArrayList<>();

    JoinNames(Syntax.Join join, Scope left, Scope right) {
        type = join.type();
        for (SqlIdentifier name : join.using()) {
            share(name.getSimple(), left, right, name);
        }
        if (join.natural()) {
            List<String> rightNames = names(right);
            names(left).stream()
                    .filter(name -> !name.equalsIgnoreCase(Relation.ROWTIME)
                            && rightNames.stream().anyMatch(name::equalsIgnoreCase))
                    .forEach(name -> share(name, left, right, join.where()));
        }
    }

    private void share(String name, Scope left, Scope right, SqlNode where) {
        Shared column = new Shared(place(name, left, where), place(name, right, where), where);
        if (shared.stream().anyMatch(earlier -> earlier.left == column.left)) {
            throw SqlException.at(where, name + " is listed twice; remove one");
        }
        shared.add(column);
    }

    private static int place(String name, Scope side, SqlNode where) {
        int place = Names.find(names(side), name, where);
        if (place < 0) {
            throw SqlException.at(
                    where,
                    "no column " + name + " in " + side.description()
                            + Names.hint(name, names(side), "its columns are"));
        }
        return place;
    }

    private static List<String> names(Scope side) {
        return side.relation().columns().stream().map(Relation.Item::name).toList();
    }

    List<Expr> equalities(JoinSide.Placed left, JoinSide.Placed right) {
        return shared.stream()
                .map(column -> Operators.compare(Operator.EQUAL, values(column, left, right), column.where))
                .toList();
    }

    private static List<Expr> values(Shared column, JoinSide.Placed left, JoinSide.Placed right) {
        return List.of(
                left.items().get(column.left).value(),
                right.items().get(column.right).value());
    }

    /** The names of the join's rows, which this step gives. */
    Scope scope(StepPlan step, JoinSide.Placed left, JoinSide.Placed right) {
        List<Relation.Item> items = new ArrayList<>();
        for (Shared column : shared) {
            List<Expr> both = values(column, left, right);
            Expr value = type == JoinType.FULL
                    ? Operators.ofCommonType(Operator.COALESCE, both, column.where)
                    : both.get(type == JoinType.RIGHT ? 1 : 0);
            items.add(new Relation.Item(left.items().get(column.left).name(), value, column.where));
        }
        addOthers(left.items(), shared.stream().map(Shared::left).toList(), items);
        addOthers(right.items(), shared.stream().map(Shared::right).toList(), items);
        return new Scope(
                (left.keepsTime() ? left : right).relation(step, items),
                Stream.concat(left.inputs().stream(), right.inputs().stream()).toList());
    }

    private static void addOthers(List<Relation.Item> side, List<Integer> shared, List<Relation.Item> items) {
        IntStream.range(0, side.size())
                .filter(place -> !shared.contains(place))
                .forEach(place -> items.add(side.get(place)));
    }
}
