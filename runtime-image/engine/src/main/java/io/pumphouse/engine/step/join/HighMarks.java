package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A few numbers that only rise. Every key group stores them, so that it is complete in itself. */
final class HighMarks {
    private final SideKeys keys;
    private final long[] marks;
    /** By key group, what was stored. It differs where several workers wrote it. */
    private final Map<Integer, ByteBuffer> restored = new HashMap<>();

    private boolean changed;

    /** Each starts at {@link Long#MIN_VALUE}. */
    HighMarks(int count, SideKeys keys, StateReader state) {
        this.keys = keys;
        marks = new long[count];
        Arrays.fill(marks, Long.MIN_VALUE);
        for (int group = 0; group < keys.groups(); group++) {
            byte[] stored = state.get(key(group));
            if (stored != null) {
                restored.put(group, ByteBuffer.wrap(stored));
            }
            for (int mark = 0; stored != null && mark < count; mark++) {
                marks[mark] = Math.max(marks[mark], ByteBuffer.wrap(stored).getLong(mark * Long.BYTES));
            }
        }
    }

    long get(int mark) {
        return marks[mark];
    }

    /** By key group, what a mark was when it was restored. */
    Map<Integer, Long> restored(int mark) {
        Map<Integer, Long> values = new HashMap<>();
        restored.forEach((group, stored) -> values.put(group, stored.getLong(mark * Long.BYTES)));
        return values;
    }

    void raise(int mark, long value) {
        if (value > marks[mark]) {
            marks[mark] = value;
            changed = true;
        }
    }

    void checkpoint(StateWriter writer) {
        if (changed) {
            ByteBuffer value = ByteBuffer.allocate(marks.length * Long.BYTES);
            value.asLongBuffer().put(marks);
            for (int group = 0; group < keys.groups(); group++) {
                writer.put(key(group), value.array());
            }
            changed = false;
        }
    }

    private byte[] key(int group) {
        return keys.begin(group, SideKeys.MARKS, 0).array();
    }
}
