package io.pumphouse.engine.order;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.model.plan.Distinct;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** SELECT DISTINCT. It takes rows in order, so that the one that it passes is the earliest however they arrived. */
public final class DistinctStep implements StatefulStep {
    private static final int WAITING = 0;
    private static final int PERIOD = 1;

    /** Then the row's columns. The value is empty. */
    private static final int SEEN = 2;

    private static final int ENTRY_BYTES = 120;

    private final Distinct plan;
    private final BadRows badRows;
    private final StateReader state;
    private final Receiver output;
    private final RowtimeBuffer waiting;
    private final Period period;
    private final GroupKeys keys;
    private final int[] selected = new int[RowtimeBuffer.BATCH_ROWS];

    /** The key groups that may have stored rows, of this period or of one that is over. */
    private final BitSet stored = new BitSet();

    private Set<ByteBuffer> seen = new HashSet<>();
    private List<byte[]> unstored = new ArrayList<>();
    private long seenBytes;
    private boolean storedAreOver;
    private boolean evicted;

    public DistinctStep(Distinct plan, QueryContext context, Receiver output) {
        this.plan = plan;
        this.output = output;
        badRows = context.badRows();
        state = context.state().apply(plan);
        List<Integer> all = IntStream.range(0, plan.columns().size()).boxed().toList();
        keys = new GroupKeys(all);
        waiting = new RowtimeBuffer(plan.columns(), all, state, WAITING);
        period = new Period(plan.period(), RunStore.keyGroups(all), state, PERIOD);
        evicted = period.hasBegun();
        stored.set(0, GroupKeys.KEY_GROUPS, evicted);
    }

    @Override
    public void accept(Batch batch) {
        waiting.admit(batch, plan, badRows);
    }

    @Override
    public void advance(long watermark) {
        waiting.release(watermark, this::passFirsts);
        output.advance(watermark);
    }

    private void passFirsts(Batch batch) {
        int count = 0;
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            if (period.startsAt(batch.columns(), row)) {
                forget();
                storedAreOver = true;
                evicted = false;
            }
            if (isFirst(batch.columns(), row)) {
                selected[count++] = row;
            }
        }
        if (count > 0) {
            output.accept(batch.select(selected, count));
        }
    }

    private boolean isFirst(Vector[] columns, int row) {
        int keyGroup = GroupKeys.keyGroup(keys.encode(columns, row));
        ByteOutput bytes = keys.bytes;
        if (seen.contains(ByteBuffer.wrap(bytes.array(), 0, bytes.size()))) {
            return false;
        }
        byte[] prefix = RunStore.key(keyGroup, SEEN);
        byte[] key = Arrays.copyOf(prefix, prefix.length + bytes.size());
        System.arraycopy(bytes.array(), 0, key, prefix.length, bytes.size());
        seen.add(ByteBuffer.wrap(key, prefix.length, bytes.size()));
        seenBytes += ENTRY_BYTES + key.length;
        if (evicted && state.get(key) != null) {
            return false;
        }
        unstored.add(key);
        return true;
    }

    private void forget() {
        seen = new HashSet<>();
        unstored = new ArrayList<>();
        seenBytes = 0;
    }

    @Override
    public void checkpoint(StateWriter writer) {
        waiting.checkpoint(writer);
        period.checkpoint(writer);
        if (storedAreOver) {
            stored.stream()
                    .forEach(group -> writer.deleteRange(RunStore.key(group, SEEN), RunStore.key(group, SEEN + 1)));
            stored.clear();
            storedAreOver = false;
        }
        for (byte[] key : unstored) {
            writer.put(key, new byte[0]);
            stored.set(ByteBuffer.wrap(key).getShort());
        }
        unstored.clear();
    }

    @Override
    public long heapBytes() {
        return waiting.heapBytes() + seenBytes;
    }

    @Override
    public void evict() {
        waiting.evict();
        forget();
        evicted = true;
    }
}
