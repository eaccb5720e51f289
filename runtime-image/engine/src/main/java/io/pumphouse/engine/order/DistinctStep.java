package io.pumphouse.engine.order;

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
import org.jspecify.annotations.Nullable;

/** SELECT DISTINCT. What it has seen of the current period is stored, and may be evicted. */
public final class DistinctStep implements StatefulStep {
    /** The value is that of the monotonic columns. */
    private static final int PERIOD = 0;

    /** Then the row's columns. The value is empty. */
    private static final int SEEN = 1;

    private static final int ENTRY_BYTES = 120;

    private final StateReader state;
    private final Receiver output;
    private final GroupKeys periodKeys;
    private final GroupKeys keys;

    /** The key groups that may have stored rows, of this period or of one that is over. */
    private final BitSet stored = new BitSet();

    private int[] selected = new int[0];
    /** Until the first row, each key group's stored period. Workers may have got to different ones. */
    private final byte[] @Nullable [] restored = new byte[GroupKeys.KEY_GROUPS][];

    /** The key groups whose stored period is over. */
    private final BitSet over = new BitSet();

    private byte[] period = new byte[0];
    private Set<ByteBuffer> seen = new HashSet<>();
    private List<byte[]> unstored = new ArrayList<>();
    private long seenBytes;

    private boolean evicted;

    public DistinctStep(Distinct plan, QueryContext context, Receiver output) {
        this.output = output;
        state = context.state().apply(plan);
        keys = new GroupKeys(IntStream.range(0, plan.columns().size()).boxed().toList());
        periodKeys = new GroupKeys(plan.period());
        for (int group = 0; group < restored.length; group++) {
            restored[group] = state.get(RunStore.key(group, PERIOD));
            stored.set(group, restored[group] != null);
        }
    }

    @Override
    public void accept(Batch batch) {
        if (selected.length < batch.count()) {
            selected = new int[2 * batch.count()];
        }
        int count = 0;
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            enterPeriod(batch.columns(), row);
            if (isFirst(batch.columns(), row)) {
                selected[count++] = row;
            }
        }
        if (count > 0) {
            output.accept(batch.select(selected, count));
        }
    }

    @Override
    public void advance(long watermark) {
        output.advance(watermark);
    }

    private void enterPeriod(Vector[] columns, int row) {
        periodKeys.encode(columns, row);
        ByteOutput value = periodKeys.bytes;
        if (!Arrays.equals(period, 0, period.length, value.array(), 0, value.size())) {
            period = value.toByteArray();
            forget();
            for (int group = 0; group < restored.length; group++) {
                over.set(group, !Arrays.equals(restored[group], period));
                restored[group] = null;
            }
            evicted = over.cardinality() < restored.length;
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
        if (evicted && !over.get(keyGroup) && state.get(key) != null) {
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
        over.stream().forEach(group -> {
            writer.put(RunStore.key(group, PERIOD), period);
            if (stored.get(group)) {
                writer.deleteRange(RunStore.key(group, SEEN), RunStore.key(group, SEEN + 1));
            }
        });
        stored.andNot(over);
        over.clear();
        for (byte[] key : unstored) {
            writer.put(key, new byte[0]);
            stored.set(ByteBuffer.wrap(key).getShort());
        }
        unstored.clear();
    }

    @Override
    public long heapBytes() {
        return seenBytes;
    }

    @Override
    public void evict() {
        forget();
        evicted = true;
    }
}
