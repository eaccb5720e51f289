package io.pumphouse.engine.step;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One step's state as of the last checkpoint. A key starts with the two bytes of its key group, so that state can be
 * divided among workers.
 */
public interface StateReader {
    byte @Nullable [] get(byte[] key);

    /** Visits the keys from {@code from} up to but not including {@code to}, in unsigned order. */
    void scan(byte[] from, byte[] to, BiConsumer<byte[], byte[]> visitor);
}
