package io.pumphouse.engine.step.window;

import java.nio.ByteBuffer;

/** An aggregate that takes partial results as well as rows. */
public interface Merging {
    /** Takes what a {@link Combiner} wrote, none of which may be late, and returns how many there were. */
    int merge(ByteBuffer results);

    /** The time before which rows are late. */
    long closedBefore();
}
