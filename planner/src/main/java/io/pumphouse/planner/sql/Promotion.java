package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Retime;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Plans AS ROWTIME. */
final class Promotion {
    private final QueryPlanner planner;
    private final Relation relation;
    private final Predicate<Expr> isOutputRowtime;

    /** @param isOutputRowtime tells an unqualified ROWTIME, which is to be the new one, from that of the input */
    Promotion(QueryPlanner planner, Relation relation, Predicate<Expr> isOutputRowtime) {
        this.planner = planner;
        this.relation = relation;
        this.isOutputRowtime = isOutputRowtime;
    }

    /** The item that is written AS ROWTIME. */
    Optional<Relation.Item> item() {
        List<Relation.Item> items =
                relation.items().stream().filter(Relation.Item::setsRowtime).toList();
        if (items.size() > 1) {
            throw SqlException.at(items.get(1).source(), "a row has one ROWTIME; give this item another name");
        }
        return items.stream().findFirst();
    }

    Relation plan() {
        return item().map(this::plan).orElse(relation);
    }

    /** Makes this item's value the ROWTIME, with the lateness of the streams that are read. */
    Relation plan(Relation.Item item) {
        return relation.isRowtime(item.value())
                ? relation.withItems(asRowtime(relation.items(), item))
                : plan(item, ofSources(RowtimePlan::latenessMillis));
    }

    Relation plan(Relation.Item item, long latenessMicros) {
        Expr value = item.value();
        if (!Types.isDated(value.type())) {
            throw SqlException.at(
                    item.source(),
                    "ROWTIME must be a TIMESTAMP, not " + Types.show(value.type())
                            + "; convert it, as with CAST or TO_TIMESTAMP");
        }
        Expr time = Types.convert(value, SqlType.TIMESTAMP);
        Carried carried = new Carried(relation, List.of(time), expr -> {
            boolean isNewTime = isOutputRowtime.test(expr) || expr.equals(time);
            return isNewTime ? Optional.of(new Expr.Rowtime()) : Optional.empty();
        });
        Retime step = new Retime(
                relation.stepId("rowtime"),
                carried.exchange(List.of(), item.source()),
                carried.place(time),
                latenessMicros,
                ofSources(RowtimePlan::maxAheadMillis),
                relation.input().stateShape() != null,
                carried.text(time) + " AS ROWTIME");
        return new Relation(step, step.column(), null, asRowtime(carried.items(), item));
    }

    private List<Relation.Item> asRowtime(List<Relation.Item> items, Relation.Item item) {
        List<Relation.Item> result = new ArrayList<>(items);
        result.set(relation.items().indexOf(item), item.withValue(new Expr.Rowtime()));
        return result;
    }

    /** The greatest, in microseconds. */
    private long ofSources(ToLongFunction<RowtimePlan> millis) {
        return 1_000
                * planner.sources(relation.input()).stream()
                        .filter(source -> !source.table())
                        .map(StreamResolver.Found::rowtime)
                        .mapToLong(millis)
                        .max()
                        .orElse(millis.applyAsLong(RowtimePlan.ARRIVAL));
    }
}
