package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/**
 * Passes the first of the rows that are equal in every column. Rows come in ROWTIME order.
 *
 * @param period monotonic columns: when one changes, the rows before are forgotten
 */
public record Distinct(String id, StepPlan input, List<Integer> period, String stateShape) implements StepPlan {
    @Override
    public List<Column> columns() {
        return input.columns();
    }

    @Override
    public List<StepPlan> inputs() {
        return List.of(input);
    }
}
