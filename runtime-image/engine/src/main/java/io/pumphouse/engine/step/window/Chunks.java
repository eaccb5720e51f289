package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;

/** The stored pieces of one key's state that are written once and later deleted. Each has a number, from 0. */
final class Chunks {
    private Chunks() {}

    record Writer(Keyed<?> owner, StateWriter store) {
        void put(long number, byte[] chunk) {
            store.put(TableKeys.chunk(owner.hash, owner.key, number), chunk);
        }

        void delete(long number) {
            store.delete(TableKeys.chunk(owner.hash, owner.key, number));
        }
    }

    record Reader(Keyed<?> owner, StateReader store) {
        /** In the order of their numbers. */
        void forEach(BiConsumer<Long, ByteBuffer> visitor) {
            store.scan(
                    TableKeys.chunk(owner.hash, owner.key, 0),
                    TableKeys.chunk(owner.hash, owner.key, Long.MAX_VALUE),
                    (key, chunk) -> visitor.accept(TableKeys.chunkNumber(key), ByteBuffer.wrap(chunk)));
        }
    }
}
