package io.pumphouse.local.store;

import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.Json;
import io.pumphouse.model.report.Trouble;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Ordered keys and values, changed only by atomic, durable batches. Any thread may use it. */
public interface StateStore extends AutoCloseable {
    /** Changes that are applied together or not at all. */
    interface Changes extends StateWriter, AutoCloseable {
        /** Returns once they are durable. */
        void commit();

        @Override
        void close();
    }

    byte @Nullable [] get(byte[] key);

    /** Visits keys in order, from {@code from} up to but not including {@code to}, while the visitor returns true. */
    void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor);

    Changes begin();

    /** Grows by one for each durable change. */
    long sequence();

    /** Why it must be opened afresh, once an operation has failed. */
    @Nullable
    Trouble failure();

    @Override
    void close();

    default <T> Optional<T> read(byte[] key, Class<T> type) {
        return Optional.ofNullable(get(key)).map(json -> Json.read(json, type));
    }
}
