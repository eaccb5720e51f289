package io.pumphouse.engine.exchange;

import io.pumphouse.engine.step.StateWriter;
import java.util.Arrays;

/** The keys of some key groups of a step's state, from one up to but not including the other. */
public record KeyRange(byte[] from, byte[] to) {
    static KeyRange ofGroups(int first, int end) {
        return new KeyRange(new byte[] {0, (byte) first}, new byte[] {0, (byte) end});
    }

    /** Drops changes to other keys. A step notes its time in every key group, but answers only for its own. */
    public StateWriter confine(StateWriter writer) {
        return new StateWriter() {
            @Override
            public void put(byte[] key, byte[] value) {
                if (holds(key)) {
                    writer.put(key, value);
                }
            }

            @Override
            public void delete(byte[] key) {
                if (holds(key)) {
                    writer.delete(key);
                }
            }

            @Override
            public void deleteRange(byte[] start, byte[] end) {
                byte[] first = before(start, from) ? from : start;
                byte[] last = before(to, end) ? to : end;
                if (before(first, last)) {
                    writer.deleteRange(first, last);
                }
            }
        };
    }

    private boolean holds(byte[] key) {
        return !before(key, from) && before(key, to);
    }

    private static boolean before(byte[] one, byte[] other) {
        return Arrays.compareUnsigned(one, other) < 0;
    }
}
