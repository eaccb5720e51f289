package io.pumphouse.engine.step;

import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of groups, numbered as they are added. A group has one slot for each aggregate, and a slot is a count, a
 * long and perhaps some bytes.
 */
final class Groups {
    private static final int ARRAY_HEADER_BYTES = 24;
    private static final int NO_BYTES = -1;

    long[] counts = new long[0];
    long[] values = new long[0];
    private byte[] @Nullable [] extras = new byte[0][];
    private long extraBytes;

    private final int width;
    private final ByteOutput keys = new ByteOutput();
    /** Where each group's key starts, and then where the last one ends. */
    private int[] keyStarts = new int[1];

    private int[] hashes = new int[0];
    /** Open addressing. Each entry is a group's number plus one. */
    private int[] buckets = new int[1];

    private int size;

    Groups(int width) {
        this.width = width;
    }

    int size() {
        return size;
    }

    int firstSlot(int group) {
        return group * width;
    }

    int hash(int group) {
        return hashes[group];
    }

    byte[] keyArray() {
        return keys.array();
    }

    int keyStart(int group) {
        return keyStarts[group];
    }

    int keyEnd(int group) {
        return keyStarts[group + 1];
    }

    /** The group with this key, or -1. */
    int find(int hash, ByteOutput key) {
        int mask = buckets.length - 1;
        for (int at = hash & mask; buckets[at] != 0; at = (at + 1) & mask) {
            int group = buckets[at] - 1;
            if (hashes[group] == hash
                    && Arrays.equals(keys.array(), keyStart(group), keyEnd(group), key.array(), 0, key.size())) {
                return group;
            }
        }
        return -1;
    }

    int add(int hash, ByteOutput key) {
        if (size == hashes.length) {
            grow(Math.max(4, size * 2));
        }
        keys.write(key.array(), 0, key.size());
        keyStarts[size + 1] = keys.size();
        hashes[size] = hash;
        index(size);
        return size++;
    }

    private void grow(int capacity) {
        hashes = Arrays.copyOf(hashes, capacity);
        keyStarts = Arrays.copyOf(keyStarts, capacity + 1);
        counts = Arrays.copyOf(counts, Math.multiplyExact(capacity, width));
        values = Arrays.copyOf(values, counts.length);
        buckets = new int[capacity * 2];
        for (int group = 0; group < size; group++) {
            index(group);
        }
    }

    private void index(int group) {
        int mask = buckets.length - 1;
        int at = hashes[group] & mask;
        while (buckets[at] != 0) {
            at = (at + 1) & mask;
        }
        buckets[at] = group + 1;
    }

    byte @Nullable [] bytes(int slot) {
        return slot < extras.length ? extras[slot] : null;
    }

    void setBytes(int slot, byte @Nullable [] bytes) {
        if (slot >= extras.length) {
            if (bytes == null) {
                return;
            }
            extras = Arrays.copyOf(extras, counts.length);
        }
        extraBytes += heapBytes(bytes) - heapBytes(extras[slot]);
        extras[slot] = bytes;
    }

    /** The group's slots as they are stored. */
    byte[] save(int group) {
        int length = 0;
        for (int slot = firstSlot(group); slot < firstSlot(group + 1); slot++) {
            byte[] bytes = bytes(slot);
            length += 2 * Long.BYTES + Integer.BYTES + (bytes == null ? 0 : bytes.length);
        }
        ByteBuffer saved = ByteBuffer.allocate(length);
        for (int slot = firstSlot(group); slot < firstSlot(group + 1); slot++) {
            byte[] bytes = bytes(slot);
            saved.putLong(counts[slot]).putLong(values[slot]).putInt(bytes == null ? NO_BYTES : bytes.length);
            if (bytes != null) {
                saved.put(bytes);
            }
        }
        return saved.array();
    }

    void restore(int group, byte[] stored) {
        ByteBuffer saved = ByteBuffer.wrap(stored);
        for (int slot = firstSlot(group); slot < firstSlot(group + 1); slot++) {
            counts[slot] = saved.getLong();
            values[slot] = saved.getLong();
            int length = saved.getInt();
            byte[] bytes = length == NO_BYTES ? null : new byte[length];
            if (bytes != null) {
                saved.get(bytes);
            }
            setBytes(slot, bytes);
        }
    }

    /** The groups by hash and then by key, which is also the order in which they are stored. */
    int[] inOrder() {
        long[] byHash = new long[size];
        Arrays.setAll(byHash, group -> (long) hashes[group] << 32 | group);
        Arrays.sort(byHash);
        int[] order = new int[size];
        for (int i = 0; i < size; i++) {
            int group = (int) byHash[i];
            int at = i;
            for (;
                    at > 0 && compare(order[at - 1], hashes[group], keys.array(), keyStart(group), keyEnd(group)) > 0;
                    at--) {
                order[at] = order[at - 1];
            }
            order[at] = group;
        }
        return order;
    }

    int compare(int group, int hash, byte[] key, int from, int to) {
        return hashes[group] != hash
                ? Integer.compare(hashes[group], hash)
                : Arrays.compareUnsigned(keys.array(), keyStart(group), keyEnd(group), key, from, to);
    }

    long heapBytes() {
        return keys.array().length + 16L * hashes.length + 16L * counts.length + 4L * extras.length + extraBytes;
    }

    private static long heapBytes(byte @Nullable [] bytes) {
        return bytes == null ? 0 : ARRAY_HEADER_BYTES + (long) bytes.length;
    }
}
