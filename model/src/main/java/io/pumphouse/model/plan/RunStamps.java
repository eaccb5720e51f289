package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/**
 * Gives each row the ROWTIME of the first row of its run. Rows come in ROWTIME order, and a run lasts for as long as no
 * key changes.
 */
public record RunStamps(String id, StepPlan input, List<Integer> keys, String stateShape) implements StepPlan {
    @Override
    public List<Column> columns() {
        return input.columns();
    }

    @Override
    public List<StepPlan> inputs() {
        return List.of(input);
    }
}
