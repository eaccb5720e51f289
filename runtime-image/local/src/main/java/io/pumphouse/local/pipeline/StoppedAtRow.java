package io.pumphouse.local.pipeline;

import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.report.Trouble;

/**
 * A pump with {@code onError: Stop} has met a bad row, and no row from that one on has touched its state. Its input can
 * then stand exactly there, so the rows before it are delivered and nothing is rolled back.
 */
final class StoppedAtRow extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int row;

    /** The step had not passed on the earlier rows of the batch, so they must be given to it again. */
    final boolean earlierRowsUntaken;

    final transient Trouble trouble;

    StoppedAtRow(int row, boolean earlierRowsUntaken, Trouble trouble) {
        super(trouble.message(), null, false, false);
        this.row = row;
        this.earlierRowsUntaken = earlierRowsUntaken;
        this.trouble = trouble;
    }

    /** Whether a rejection by this step leaves the pump in such a state. */
    static boolean possibleAt(StepPlan step, StepPlan query) {
        return (step instanceof StepPlan.Calc || step instanceof StepPlan.TumblingAggregate)
                && step.inputs().get(0).tree().allMatch(before -> before.stateShape() == null)
                && query.tree().filter(StepPlan.Scan.class::isInstance).count() == 1;
    }
}
