package io.pumphouse.engine.order;

import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.model.plan.Retime;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.LongVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Gives rows a new ROWTIME, and a watermark to go with it. Rows pass at once, but one moves time only when the input's
 * watermark is within the lateness of its old ROWTIME. Otherwise a split that is read first would make the others late.
 */
public final class RetimeStep implements StatefulStep {
    private static final byte[] NEWEST = RunStore.key(RunStore.keyGroups(List.of())[0], 0);

    private final Retime plan;
    private final QueryContext context;
    private final Receiver output;
    private final EarlyTimes early = new EarlyTimes();
    private int[] selected = new int[0];
    private long newest;
    private byte[] stored;
    private long inputReached = NO_TIME;
    private long watermark = NO_TIME;

    public RetimeStep(Retime plan, QueryContext context, Receiver output) {
        this.plan = plan;
        this.context = context;
        this.output = output;
        byte[] found = context.state().apply(plan).get(NEWEST);
        newest = NO_TIME;
        if (found != null) {
            ByteBuffer in = ByteBuffer.wrap(found);
            newest = in.getLong();
            early.read(in);
        }
        stored = encoded();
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
        long earlyOldTime = NO_TIME;
        long earlyNewTime = NO_TIME;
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
            long oldTime = batch.rowtimes()[row];
            if (time > newest && time <= horizon) {
                // No watermark ever reaches an old time that is too far ahead.
                if (oldTime <= inputReached || oldTime > batch.horizon()) {
                    newest = time;
                } else {
                    earlyOldTime = Math.max(earlyOldTime, oldTime);
                    earlyNewTime = Math.max(earlyNewTime, time);
                }
            } else if (!plan.inBursts() && time < reached() && reached() > watermark) {
                send(retimed, count);
                count = 0;
                moveTime();
            }
            selected[count++] = row;
        }
        if (earlyNewTime > newest) {
            early.add(earlyOldTime, earlyNewTime);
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
            inputReached = inputWatermark + plan.latenessMicros();
            newest = Math.max(newest, early.takeUpTo(inputReached));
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
        byte[] now = encoded();
        if (!Arrays.equals(now, stored)) {
            state.put(NEWEST, now);
            stored = now;
        }
    }

    private byte[] encoded() {
        ByteBuffer out = ByteBuffer.allocate(Long.BYTES + early.storedBytes()).putLong(newest);
        early.write(out);
        return out.array();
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
