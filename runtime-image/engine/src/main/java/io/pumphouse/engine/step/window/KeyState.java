package io.pumphouse.engine.step.window;

import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;

/** What a {@link KeyedTable} holds for one key. */
interface KeyState {
    /** Writes the header, which replaces the last one, and brings the chunks up to date. */
    void save(ByteOutput header, Chunks.Writer chunks);

    void restore(ByteBuffer header, Chunks.Reader chunks);

    /** Forgets every row. */
    void clear();

    long heapBytes();

    /** Reads the memory that the next row will need, and returns any number that depends on it. */
    default long warm() {
        return 0;
    }
}
