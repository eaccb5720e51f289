package io.pumphouse.engine.step;

import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;

/** Takes the rows that a step cannot handle. It throws when the pump must stop instead; a step lets that pass. */
public interface BadRows {
    /**
     * Keeps a dead letter.
     *
     * @param step the step that was given {@code input}
     */
    void reject(StepPlan step, Batch input, int row, DeadLetter.Cause cause, String message);
}
