package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.GroupKeys;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Where the timers of evicted keys lie: for each slice of time, the earliest in each key group. */
final class EvictedTimers {
    /** The stored timers of one key group in one slice. */
    record Range(int keyGroup, long from, long to) {}

    private final long slice;
    private final NavigableMap<Long, long[]> bySlice = new TreeMap<>();

    EvictedTimers(long slice) {
        this.slice = slice;
    }

    void note(long timer, int hash) {
        long[] earliest = bySlice.computeIfAbsent(timer - Math.floorMod(timer, slice), start -> {
            long[] none = new long[GroupKeys.KEY_GROUPS];
            Arrays.fill(none, Keyed.NEVER);
            return none;
        });
        int keyGroup = GroupKeys.keyGroup(hash);
        earliest[keyGroup] = Math.min(earliest[keyGroup], timer);
    }

    long first() {
        if (bySlice.isEmpty()) {
            return Keyed.NEVER;
        }
        long[] earliest = bySlice.firstEntry().getValue();
        return earliest[leader(earliest)];
    }

    /** Takes out the range that has the first timer. */
    Range pollFirst() {
        long start = bySlice.firstKey();
        long[] earliest = bySlice.firstEntry().getValue();
        int keyGroup = leader(earliest);
        earliest[keyGroup] = Keyed.NEVER;
        if (earliest[leader(earliest)] == Keyed.NEVER) {
            bySlice.remove(start);
        }
        return new Range(keyGroup, start, start + slice);
    }

    private static int leader(long[] earliest) {
        int leader = 0;
        for (int keyGroup = 1; keyGroup < earliest.length; keyGroup++) {
            leader = earliest[keyGroup] < earliest[leader] ? keyGroup : leader;
        }
        return leader;
    }
}
