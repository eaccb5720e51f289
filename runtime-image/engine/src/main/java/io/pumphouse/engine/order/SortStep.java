package io.pumphouse.engine.order;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Sort;
import io.pumphouse.spi.batch.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ORDER BY. Rows wait in a buffer that may be evicted; those of one period are in memory while they are sorted. */
public final class SortStep implements StatefulStep {
    private static final int WAITING = 0;
    private static final int GATHERED = 1;
    private static final int PERIOD = 2;

    private final Sort plan;
    private final BadRows badRows;
    private final Receiver output;
    private final Sorter sorter;
    private final RowtimeBuffer waiting;
    private final @Nullable PeriodEnds ends;

    /** Where only a column tells the period: the rows of the current one. */
    private final RowtimeBuffer gathered;

    private final Period period;
    private final int[] selected = new int[RowtimeBuffer.BATCH_ROWS];
    private long watermark = NO_TIME;

    public SortStep(Sort plan, QueryContext context, Receiver output) {
        this.plan = plan;
        this.output = output;
        badRows = context.badRows();
        sorter = new Sorter(plan, output);
        StateReader state = context.state().apply(plan);
        waiting = new RowtimeBuffer(plan.columns(), List.of(), state, WAITING);
        gathered = new RowtimeBuffer(plan.columns(), List.of(), state, GATHERED);
        period = new Period(List.of(plan.periodColumn()), RunStore.keyGroups(List.of()), state, PERIOD);
        Expr timeKey = plan.timeKey();
        ends = timeKey == null || timeKey instanceof Expr.Rowtime ? null : new PeriodEnds(plan, timeKey);
    }

    @Override
    public void accept(Batch batch) {
        waiting.admit(batch, plan, badRows);
    }

    @Override
    public void advance(long time) {
        if (ends != null) {
            byClock(ends, time);
        } else if (plan.timeKey() == null) {
            byColumn(time);
        } else if (plan.keys().isEmpty()) {
            waiting.release(time, output::accept);
        } else if (waiting.earliest() < time) {
            // More rows may still come at the watermark itself.
            waiting.release(time - 1, sorter::addInOrder);
            waiting.closeBefore(waiting.lateBefore() + 1);
            sorter.send();
        }
        watermark = time;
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

    private void byColumn(long time) {
        waiting.release(time, this::gather);
        if (time == END_OF_TIME) {
            sendGathered(Math.max(watermark, waiting.lateBefore()));
        }
    }

    private void gather(Batch batch) {
        int count = 0;
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            if (period.startsAt(batch.columns(), row)) {
                gathered.add(batch.select(selected, count));
                count = 0;
                sendGathered(batch.rowtimes()[row]);
            }
            selected[count++] = row;
        }
        gathered.add(batch.select(selected, count));
    }

    private void sendGathered(long rowtime) {
        gathered.release(END_OF_TIME, sorter::add);
        sorter.sendAt(rowtime);
    }

    @Override
    public void checkpoint(StateWriter state) {
        waiting.checkpoint(state);
        gathered.checkpoint(state);
        period.checkpoint(state);
    }

    @Override
    public long heapBytes() {
        return waiting.heapBytes() + gathered.heapBytes();
    }

    @Override
    public void evict() {
        waiting.evict();
        gathered.evict();
    }
}
