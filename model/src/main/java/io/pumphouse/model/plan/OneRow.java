package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/** A table of one row and no columns, from which VALUES is computed. */
public record OneRow(String id) implements StepPlan {
    @Override
    public List<Column> columns() {
        return List.of();
    }

    @Override
    public List<StepPlan> inputs() {
        return List.of();
    }
}
