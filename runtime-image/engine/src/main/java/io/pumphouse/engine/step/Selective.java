package io.pumphouse.engine.step;

import java.util.BitSet;

/** A receiver that reads few of its input's columns, but for a row that fails: its dead letter holds them all. */
public interface Selective extends Receiver {
    /**
     * Returns the places of the columns that a batch must have. The others may then hold anything.
     *
     * @param fillOthers completes the batch that is being accepted
     */
    BitSet select(Runnable fillOthers);
}
