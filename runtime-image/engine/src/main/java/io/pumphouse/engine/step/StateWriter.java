package io.pumphouse.engine.step;

/** The changes of one checkpoint to one step's state, applied in order. */
public interface StateWriter {
    void put(byte[] key, byte[] value);

    void delete(byte[] key);

    /** Deletes from {@code from} up to but not including {@code to}. */
    void deleteRange(byte[] from, byte[] to);
}
