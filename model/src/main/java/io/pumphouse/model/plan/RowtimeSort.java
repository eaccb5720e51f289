package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/**
 * Holds each row until the watermark reaches it, and gives rows in order of ROWTIME and then of arrival.
 *
 * @param keys those of the Exchange below it
 */
public record RowtimeSort(String id, StepPlan input, List<Integer> keys, String stateShape) implements StepPlan {
    @Override
    public List<Column> columns() {
        return input.columns();
    }

    @Override
    public List<StepPlan> inputs() {
        return List.of(input);
    }
}
