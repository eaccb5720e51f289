package io.pumphouse.engine.step;

import io.pumphouse.engine.expression.Calculation;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;
import java.util.BitSet;
import java.util.stream.Stream;

/** Filters and projects. Late rows pass through. */
final class CalcStep implements Selective {
    private final StepPlan.Calc plan;
    private final Calculation calculation;
    private final Receiver output;
    private Runnable fillOthers = () -> {};

    CalcStep(StepPlan.Calc plan, QueryContext context, Receiver output) {
        calculation = new Calculation(plan, context.functions(), (input, row, message) -> {
            fillOthers.run();
            context.badRows().reject(plan, input, row, DeadLetter.Cause.EXPRESSION, message);
        });
        this.plan = plan;
        this.output = output;
    }

    @Override
    public BitSet select(Runnable fillOthers) {
        this.fillOthers = fillOthers;
        BitSet used = new BitSet();
        Stream.concat(Stream.ofNullable(plan.condition()), plan.projections().stream())
                .forEach(expr -> expr.markColumns(used));
        return used;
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
