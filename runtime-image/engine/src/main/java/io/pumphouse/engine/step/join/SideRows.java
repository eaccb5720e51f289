package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.Stateful;
import io.pumphouse.spi.batch.Batch;

/** The rows of one side of a join that can still be matched. Hashes and flags are indexed as a batch's vectors are. */
interface SideRows extends Stateful {
    /** Holds the rows, of which those flagged have found a match already. */
    void add(Batch batch, int[] hashes, boolean[] matched);

    /** Visits what may match a row of the other side, whose keys are not NULL. */
    void find(Batch other, int row, int hash, Held.Candidates candidates);

    /** Lets go of the rows that no row from this time on can match. */
    void expire(long watermark);

    /** The inputs have ended for now. Returns the watermark at which even the newest row will have expired. */
    long close(long newest, long watermark);
}
