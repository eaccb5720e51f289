package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Distinct;
import io.pumphouse.model.plan.Expr;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** Plans SELECT DISTINCT. */
final class DistinctPlanner {
    private DistinctPlanner() {}

    /** A ROWTIME item is left out when rows are compared, unless no other item is monotonic. */
    static Relation plan(Relation relation, SqlNode where) {
        Monotonic monotonic = new Monotonic(relation);
        for (Relation.Item item : relation.items()) {
            if (item.value().type().kind().isNested()) {
                throw SqlException.at(
                        item.source(), "DISTINCT cannot compare " + item.value().type() + "; select its parts");
            }
        }
        List<Expr> compared = relation.items().stream()
                .map(Relation.Item::value)
                .filter(value -> !(value instanceof Expr.Literal))
                .toList();
        if (compared.stream().anyMatch(value -> !(value instanceof Expr.Rowtime) && monotonic.moves(value))) {
            compared = compared.stream()
                    .filter(value -> !(value instanceof Expr.Rowtime))
                    .toList();
        }
        List<Expr> period = compared.stream().filter(monotonic::moves).toList();
        if (period.isEmpty()) {
            throw SqlException.at(
                    where,
                    "DISTINCT would remember every row for ever; also select FLOOR(ROWTIME TO MINUTE), or another unit,"
                            + " to forget rows when it changes");
        }
        Carried carried = new Carried(
                relation,
                compared,
                expr -> monotonic.moves(expr) && !expr.type().isNanoTimestamp()
                        ? monotonic.ofRowtime(expr)
                        : Optional.empty());
        Distinct step = new Distinct(
                relation.stepId("distinct"),
                carried.inOrder(carried.places(), where),
                period.stream().map(carried::place).distinct().sorted().toList(),
                "DISTINCT " + carried.shape());
        return new Relation(step, -1, null, carried.items(), carried.rising());
    }
}
