package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/**
 * Makes a TIMESTAMP column the ROWTIME. The watermark becomes the newest time less the lateness, among the rows that the
 * input's watermark has come near. A NULL makes a bad row.
 *
 * @param maxAheadMicros a time further ahead of the clock never moves the watermark
 * @param inBursts the input gives many rows at once in no order, as a window does, so time moves only between bursts
 */
public record Retime(
        String id,
        StepPlan input,
        int column,
        long latenessMicros,
        long maxAheadMicros,
        boolean inBursts,
        String stateShape)
        implements StepPlan {
    @Override
    public List<Column> columns() {
        return input.columns();
    }

    @Override
    public List<StepPlan> inputs() {
        return List.of(input);
    }
}
