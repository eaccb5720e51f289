package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.spi.batch.ByteOutput;
import java.util.Arrays;
import java.util.BitSet;

/** The groups of one open window. Those in memory are newer than those stored; the stored ones are read on demand. */
final class Window {
    final long start;
    final long end;
    /** The key groups in which something is stored. */
    final BitSet stored = new BitSet(GroupKeys.KEY_GROUPS);

    Groups groups;

    private final int width;
    private final StateReader state;
    private BitSet changed = new BitSet();
    /** The key groups in which something is stored that may not be in memory. */
    private final BitSet evicted = new BitSet(GroupKeys.KEY_GROUPS);

    Window(long start, long end, int width, StateReader state) {
        this.start = start;
        this.end = end;
        this.width = width;
        this.state = state;
        groups = new Groups(width);
    }

    /** The group with this key, which the caller is about to change. */
    int touch(int hash, ByteOutput key) {
        int group = groups.find(hash, key);
        if (group < 0) {
            group = groups.add(hash, key);
            if (evicted.get(GroupKeys.keyGroup(hash))) {
                byte[] saved = state.get(WindowKeys.group(start, hash, key.array(), 0, key.size()));
                if (saved != null) {
                    groups.restore(group, saved);
                }
            }
        }
        changed.set(group);
        return group;
    }

    void checkpoint(StateWriter writer) {
        ByteOutput saved = new ByteOutput();
        // A store takes keys faster in order.
        long[] byHash = new long[changed.cardinality()];
        for (int i = 0, group = changed.nextSetBit(0); group >= 0; group = changed.nextSetBit(group + 1)) {
            byHash[i++] = (long) groups.hash(group) << 32 | group;
        }
        Arrays.sort(byHash);
        for (long entry : byHash) {
            int group = (int) entry;
            int hash = groups.hash(group);
            int keyGroup = GroupKeys.keyGroup(hash);
            if (!stored.get(keyGroup)) {
                stored.set(keyGroup);
                writer.put(WindowKeys.openWindow(keyGroup, start), new byte[0]);
            }
            saved.resize(0);
            groups.write(groups.firstSlot(group), width, saved);
            writer.put(
                    WindowKeys.group(start, hash, groups.keyArray(), groups.keyStart(group), groups.keyEnd(group)),
                    saved.toByteArray());
        }
        changed.clear();
    }

    void evict() {
        groups = new Groups(width);
        changed = new BitSet();
        evicted.or(stored);
    }

    void delete(StateWriter writer) {
        stored.stream().forEach(keyGroup -> {
            writer.delete(WindowKeys.openWindow(keyGroup, start));
            writer.deleteRange(WindowKeys.groups(keyGroup, start), WindowKeys.groups(keyGroup, start + 1));
        });
    }

    /** Gives every group once, in an order that does not depend on which of them are in memory. */
    void emit(WindowOutput output) {
        Merge merge = new Merge(output);
        evicted.stream()
                .forEach(keyGroup -> state.scan(
                        WindowKeys.groups(keyGroup, start), WindowKeys.groups(keyGroup, start + 1), merge::stored));
        merge.finish();
    }

    private final class Merge {
        private final WindowOutput output;
        private final int[] order = groups.inOrder();
        private final Groups loaded = new Groups(width);
        private int next;

        Merge(WindowOutput output) {
            this.output = output;
            loaded.add(0, new ByteOutput());
        }

        void stored(byte[] key, byte[] value) {
            int hash = WindowKeys.hash(key);
            while (next < order.length) {
                int comparison = groups.compare(order[next], hash, key, WindowKeys.KEYS_AT, key.length);
                if (comparison > 0) {
                    break;
                }
                emitNext();
                if (comparison == 0) {
                    return;
                }
            }
            loaded.restore(0, value);
            output.add(key, WindowKeys.KEYS_AT, key.length, loaded, 0);
        }

        void finish() {
            while (next < order.length) {
                emitNext();
            }
        }

        private void emitNext() {
            int group = order[next++];
            output.add(
                    groups.keyArray(), groups.keyStart(group), groups.keyEnd(group), groups, groups.firstSlot(group));
        }
    }
}
