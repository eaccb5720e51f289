package io.pumphouse.engine.exchange;

import io.pumphouse.engine.step.window.Combiner;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.GroupedAggregate;
import io.pumphouse.model.plan.RowtimeSort;
import io.pumphouse.model.plan.StepPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where rows pass from one stage to a later one. Unless it leads into an exchange, they stay with their worker.
 *
 * @param number its place among the pipeline's edges
 * @param into null for the pump's output
 * @param place which input of that step it is
 * @param reader the step beyond the exchange; null if there is no exchange
 */
record Edge(
        int number,
        MemberId pump,
        StepPlan from,
        int fromStage,
        @Nullable StepPlan into,
        int place,
        int intoStage,
        @Nullable StepPlan reader) {

    /** The aggregate beyond the exchange, if it can take partial results. */
    @Nullable
    GroupedAggregate merging() {
        return reader instanceof GroupedAggregate aggregate && Combiner.serves(aggregate) ? aggregate : null;
    }

    /** Whether it divides rows among sorts. */
    boolean sorting() {
        return reader instanceof RowtimeSort && !keys().isEmpty();
    }

    /** Those that choose a row's worker. */
    List<Integer> keys() {
        return into instanceof StepPlan.Exchange exchange ? exchange.keys() : List.of();
    }

    /** Whether one worker may send anything to another. */
    boolean links(int origin, int target) {
        return into instanceof StepPlan.Exchange ? !keys().isEmpty() || target == Seat.GATHERER : origin == target;
    }
}
