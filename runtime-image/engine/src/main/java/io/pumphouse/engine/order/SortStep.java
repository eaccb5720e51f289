package io.pumphouse.engine.order;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Sort;
import io.pumphouse.spi.batch.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ORDER BY. Rows wait in a buffer that may be evicted; those of one period are in memory while they are sorted. */
public final class SortStep implements StatefulStep {
    private final Sort plan;
    private final BadRows badRows;
    private final Receiver output;
    private final Sorter sorter;
    private final RowtimeBuffer waiting;
    private final @Nullable PeriodEnds ends;

    public SortStep(Sort plan, QueryContext context, Receiver output) {
        this.plan = plan;
        this.output = output;
        badRows = context.badRows();
        sorter = new Sorter(plan, output);
        waiting = new RowtimeBuffer(plan.columns(), List.of(), context.state().apply(plan), 0);
        ends = plan.timeKey() instanceof Expr.Rowtime
                ? null
                : new PeriodEnds(plan, plan.timeKey(), context.functions());
    }

    @Override
    public void accept(Batch batch) {
        waiting.admit(batch, plan, badRows);
    }

    @Override
    public void advance(long time) {
        if (ends != null) {
            byClock(ends, time);
        } else if (waiting.earliest() < time) {
            // More rows may still come at the watermark itself.
            waiting.release(time - 1, sorter::addInOrder);
            waiting.closeBefore(waiting.lateBefore() + 1);
            sorter.send();
        }
        output.advance(time);
    }

    private void byClock(PeriodEnds ends, long time) {
        while (waiting.earliest() < time && ends.after(waiting.earliest()) <= time) {
            long end = ends.after(waiting.earliest());
            waiting.release(end - 1, sorter::add);
            waiting.closeBefore(end);
            sorter.sendAt(PeriodEnds.stamp(end));
        }
    }

    @Override
    public void checkpoint(StateWriter state) {
        waiting.checkpoint(state);
    }

    @Override
    public long heapBytes() {
        return waiting.heapBytes();
    }

    @Override
    public void evict() {
        waiting.evict();
    }
}
