package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds to each row the aggregates of a frame of the rows before it that have the same keys. Rows come in ROWTIME order.
 *
 * @param session if there is one, no frame reaches beyond it
 * @param columns the input's, then the aggregates
 */
public record SlidingAggregate(
        String id,
        StepPlan input,
        List<Integer> keys,
        @Nullable SessionRule session,
        Frame frame,
        List<Aggregate> aggregates,
        List<Column> columns,
        String stateShape)
        implements StepPlan {
    /**
     * How far back a frame starts and ends. Both ends are included.
     *
     * @param inRows otherwise in microseconds
     * @param order a TIMESTAMP input column that never falls, to measure by in place of ROWTIME
     * @param from null for no limit
     */
    public record Frame(
            boolean inRows,
            @Nullable Integer order,
            @Nullable Long from,
            long to) {}

    @Override
    public List<StepPlan> inputs() {
        return List.of(input);
    }
}
