package io.pumphouse.engine.step.window;

import io.pumphouse.engine.order.RowtimeBuffer;
import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.model.plan.RowtimeSort;
import io.pumphouse.spi.batch.Batch;

/** Puts rows in order for the step after it. A row is late only if a newer one has already been passed on. */
public final class RowtimeSortStep implements StatefulStep {
    private final RowtimeSort plan;
    private final BadRows badRows;
    private final Receiver output;
    private final RowtimeBuffer buffer;
    private long watermark = NO_TIME;

    public RowtimeSortStep(RowtimeSort plan, StateReader state, BadRows badRows, Receiver output) {
        this.plan = plan;
        this.badRows = badRows;
        this.output = output;
        buffer = new RowtimeBuffer(plan.columns(), plan.keys(), state, 0);
    }

    @Override
    public void accept(Batch batch) {
        buffer.admit(batch, plan, badRows);
        buffer.release(watermark, output::accept);
    }

    @Override
    public void advance(long time) {
        watermark = time;
        buffer.release(watermark, output::accept);
        output.advance(watermark);
    }

    /** The ROWTIME of the newest row that was passed on. */
    public long closedBefore() {
        return buffer.lateBefore();
    }

    /** Another worker has passed on a row of this time. */
    public void closeBefore(long time) {
        buffer.closeBefore(time);
    }

    @Override
    public void checkpoint(StateWriter writer) {
        buffer.checkpoint(writer);
    }

    @Override
    public long heapBytes() {
        return buffer.heapBytes();
    }

    @Override
    public void evict() {
        buffer.evict();
    }
}
