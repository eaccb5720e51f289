package io.pumphouse.engine.order;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The latest value of some monotonic columns, kept across restarts. */
final class Period {
    private final GroupKeys keys;
    private final List<byte[]> storedAt;
    private byte @Nullable [] current;
    private boolean changed;

    Period(List<Integer> columns, int[] keyGroups, StateReader state, int tag) {
        keys = new GroupKeys(columns);
        storedAt = IntStream.of(keyGroups)
                .mapToObj(group -> RunStore.key(group, tag))
                .toList();
        current = state.get(storedAt.get(0));
    }

    boolean hasBegun() {
        return current != null;
    }

    /** Whether this row starts a new period, which is then the current one. */
    boolean startsAt(Vector[] columns, int row) {
        keys.encode(columns, row);
        ByteOutput value = keys.bytes;
        if (current != null && Arrays.equals(current, 0, current.length, value.array(), 0, value.size())) {
            return false;
        }
        current = value.toByteArray();
        changed = true;
        return true;
    }

    void checkpoint(StateWriter state) {
        byte[] value = current;
        if (changed && value != null) {
            storedAt.forEach(key -> state.put(key, value));
        }
        changed = false;
    }
}
