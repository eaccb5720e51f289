package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.KeysAhead;
import io.pumphouse.engine.step.aggregate.Slots;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A hash table of groups, numbered as they are added. Each has the same number of slots. */
final class Groups extends Slots {
    /** So few groups stay in the cache by themselves. */
    private static final int FEW = 1000;

    private final int width;
    private final ByteOutput keys = new ByteOutput();
    /** Where each group's key starts, and then where the last one ends. */
    private int[] keyStarts = new int[1];

    private int[] hashes = new int[0];
    /** Open addressing. Each entry is a group's number plus one. */
    private int[] buckets = new int[1];

    private int size;

    // Only written, so that the compiler keeps the reads of warm().
    @SuppressWarnings("UnusedVariable")
    private long warmth;

    Groups(int width) {
        super(0);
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
                    && Words.compare(
                                    keys.array(),
                                    keyStart(group),
                                    keyEnd(group) - keyStart(group),
                                    key.array(),
                                    0,
                                    key.size())
                            == 0) {
                return group;
            }
        }
        return -1;
    }

    /** Draws the groups that these keys most likely have into the processor's cache. */
    void warm(KeysAhead next) {
        long read = 0;
        for (int i = 0; i < next.count() && size > FEW && width > 0; i++) {
            int group = Math.max(0, buckets[next.hash(i) & (buckets.length - 1)] - 1);
            read += hashes[group]
                    + value(firstSlot(group))
                    + value(firstSlot(group + 1) - 1)
                    + keys.array()[keyStarts[group]];
        }
        warmth = read;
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
        resize(Math.multiplyExact(capacity, width));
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

    void restore(int group, byte[] stored) {
        read(firstSlot(group), width, ByteBuffer.wrap(stored));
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

    @Override
    public long heapBytes() {
        return super.heapBytes() + keys.array().length + 16L * hashes.length;
    }
}
