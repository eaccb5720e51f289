package io.pumphouse.engine.order;

import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.model.plan.Retime;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.LongVector;
import java.util.List;

/** Gives rows a new ROWTIME, and a watermark to go with it. */
public final class RetimeStep implements StatefulStep {
    private static final byte[] NEWEST = RunStore.key(RunStore.keyGroups(List.of())[0], 0);

    private final Retime plan;
    private final QueryContext context;
    private final Receiver output;
    private int[] selected = new int[0];
    private long newest;
    private long storedNewest;
    private long watermark = NO_TIME;

    public RetimeStep(Retime plan, QueryContext context, Receiver output) {
        this.plan = plan;
        this.context = context;
        this.output = output;
        byte[] stored = context.state().apply(plan).get(NEWEST);
        newest = stored == null ? NO_TIME : RunStore.time(stored);
        storedNewest = newest;
    }

    /** A row behind the watermark of the rows before it gets that watermark first, wherever batches happen to be cut. */
    @Override
    public void accept(Batch batch) {
        LongVector times = (LongVector) batch.columns()[plan.column()];
        long horizon = context.clock().getAsLong() + plan.maxAheadMicros();
        if (selected.length < batch.count()) {
            selected = new int[2 * batch.count()];
        }
        Batch retimed = new Batch(batch.columns(), times.values, selected, 0, horizon, batch.origins());
        int count = 0;
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            if (times.nulls[row]) {
                String name = plan.columns().get(plan.column()).name();
                context.badRows()
                        .reject(
                                plan,
                                batch,
                                row,
                                DeadLetter.Cause.EXPRESSION,
                                name + " is NULL, but it gives the row its ROWTIME");
                continue;
            }
            long time = times.values[row];
            if (time >= newest) {
                newest = time <= horizon ? time : newest;
            } else if (!plan.inBursts() && time < reached() && reached() > watermark) {
                send(retimed, count);
                count = 0;
                moveTime();
            }
            selected[count++] = row;
        }
        send(retimed, count);
        if (!plan.inBursts()) {
            moveTime();
        }
    }

    private void send(Batch retimed, int count) {
        if (count > 0) {
            output.accept(retimed.select(selected, count));
        }
    }

    @Override
    public void advance(long inputWatermark) {
        if (inputWatermark == END_OF_TIME) {
            output.advance(END_OF_TIME);
        } else {
            moveTime();
        }
    }

    private long reached() {
        return newest == NO_TIME ? NO_TIME : newest - plan.latenessMicros();
    }

    private void moveTime() {
        if (reached() > watermark) {
            watermark = reached();
            output.advance(watermark);
        }
    }

    @Override
    public void checkpoint(StateWriter state) {
        if (newest != storedNewest) {
            state.put(NEWEST, RunStore.bytes(newest));
            storedNewest = newest;
        }
    }

    @Override
    public long heapBytes() {
        return (long) selected.length * Integer.BYTES;
    }

    @Override
    public void evict() {
        selected = new int[0];
    }
}
