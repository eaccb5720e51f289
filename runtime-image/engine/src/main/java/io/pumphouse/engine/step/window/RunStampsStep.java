package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.model.plan.RunStamps;
import io.pumphouse.spi.batch.Batch;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Gives each row the ROWTIME at which its keys took their present values. Time here moves only when they change, so a
 * tumbling window after it closes then. Its rows come in ROWTIME order.
 */
public final class RunStampsStep implements StatefulStep {
    private static final byte[] STATE_KEY = new byte[Short.BYTES];

    private final GroupKeys keys;
    private final Receiver output;
    private byte[] run = new byte[0];
    private long start = NO_TIME;
    private boolean changed;
    private long[] stamps = new long[0];

    public RunStampsStep(RunStamps plan, StateReader state, Receiver output) {
        this.output = output;
        keys = new GroupKeys(plan.keys());
        byte[] saved = state.get(STATE_KEY);
        if (saved != null) {
            start = ByteBuffer.wrap(saved).getLong();
            run = Arrays.copyOfRange(saved, Long.BYTES, saved.length);
        }
    }

    @Override
    public void accept(Batch batch) {
        if (stamps.length < batch.extent()) {
            stamps = new long[2 * batch.extent()];
        }
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            keys.encode(batch.columns(), row);
            if (!Arrays.equals(run, 0, run.length, keys.bytes.array(), 0, keys.bytes.size())) {
                run = keys.bytes.toByteArray();
                start = batch.rowtimes()[row];
                changed = true;
            }
            stamps[row] = start;
        }
        output.accept(
                new Batch(batch.columns(), stamps, batch.rows(), batch.count(), batch.horizon(), batch.origins()));
        output.advance(start);
    }

    @Override
    public void advance(long watermark) {
        if (watermark == END_OF_TIME) {
            output.advance(watermark);
        }
    }

    @Override
    public void checkpoint(StateWriter writer) {
        if (changed) {
            writer.put(
                    STATE_KEY,
                    ByteBuffer.allocate(Long.BYTES + run.length)
                            .putLong(start)
                            .put(run)
                            .array());
            changed = false;
        }
    }

    @Override
    public long heapBytes() {
        return run.length;
    }

    /** One run is all that it holds. */
    @Override
    public void evict() {}
}
