package io.pumphouse.conformance;

import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** One step's stored state. */
final class MemoryState implements StateReader, StateWriter {
    final NavigableMap<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);
    int writes;

    @Override
    public byte[] get(byte[] key) {
        return entries.get(key);
    }

    @Override
    public void scan(byte[] from, byte[] to, BiConsumer<byte[], byte[]> visitor) {
        // A checkpoint may write while it scans, and a real store does not show those writes yet.
        new TreeMap<>(entries.subMap(from, to)).forEach(visitor);
    }

    @Override
    public void put(byte[] key, byte[] value) {
        writes++;
        entries.put(key, value);
    }

    @Override
    public void delete(byte[] key) {
        entries.remove(key);
    }

    @Override
    public void deleteRange(byte[] from, byte[] to) {
        entries.subMap(from, to).clear();
    }
}
