package io.pumphouse.engine.step;

import io.pumphouse.engine.expression.Calculation;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;

/** Filters and projects. Late rows pass through. */
final class CalcStep implements Receiver {
    private final Calculation calculation;
    private final Receiver output;

    CalcStep(StepPlan.Calc plan, QueryContext context, Receiver output) {
        calculation = new Calculation(
                plan,
                context.functions(),
                (input, row, message) ->
                        context.badRows().reject(plan, input, row, DeadLetter.Cause.EXPRESSION, message));
        this.output = output;
    }

    @Override
    public void accept(Batch batch) {
        Batch result = calculation.apply(batch);
        if (result.count() > 0) {
            output.accept(result);
        }
    }

    @Override
    public void advance(long watermark) {
        output.advance(watermark);
    }
}
