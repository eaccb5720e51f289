package io.pumphouse.engine.step.join;

import io.pumphouse.spi.batch.Vector;

/** Holds rows that wait for a match. */
interface Held {
    /** For rows whose matches nobody asks about. */
    Held UNTRACKED = row -> {};

    void matched(int row);

    /** Takes rows that may match. The bytes of their strings never change. */
    interface Candidates {
        /** The values last only for the call. */
        void found(Vector[] columns, int row, long time, Held owner);

        /** The values last until rows are next added to their side, or expire. */
        void foundInPlace(Vector[] columns, int row, long time, Held owner);
    }

    /** Takes a row that can no longer match, and never did. */
    interface Unmatched {
        void expired(Vector[] columns, int row, long stamp);
    }
}
