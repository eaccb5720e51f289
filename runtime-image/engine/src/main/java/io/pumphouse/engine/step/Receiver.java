package io.pumphouse.engine.step;

import io.pumphouse.spi.batch.Batch;

/** Takes rows and the passing of time. */
public interface Receiver extends Step {
    /** The watermark before any is known. */
    long NO_TIME = Long.MIN_VALUE;

    /** The watermark once every input has ended. */
    long END_OF_TIME = Long.MAX_VALUE;

    void accept(Batch batch);

    /** A row with an earlier ROWTIME is late from now on. After a restore it may be lower than one given before. */
    void advance(long watermark);

    @Override
    default Receiver input(int place) {
        return this;
    }
}
