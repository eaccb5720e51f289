package io.pumphouse.spi;

import io.pumphouse.spi.batch.RowBuffer;
import java.time.Duration;

/** Takes what a source reads. */
public interface SourceOutput {
    /** How far a split is read. One that was never reported is {@link #BEHIND}. */
    enum SplitState {
        /** It has, or may have, more rows now. It holds the watermark back. */
        BEHIND,
        /** It is known to have no more rows now. It becomes idle if it stays silent. */
        CAUGHT_UP,
        /** It gives no more rows in this run. Its position is kept. */
        FINISHED,
        /** It was read to its end and no longer exists. Its position is forgotten. */
        GONE
    }

    /** An empty buffer, to be filled and emitted. */
    RowBuffer buffer();

    /**
     * Hands over a buffer, which may be empty.
     *
     * @param position where reading goes on after these rows
     */
    void emit(String split, RowBuffer rows, String position, SplitState state);

    /** Says that a split's state changed with no rows. */
    void report(String split, SplitState state);

    /** How long the oldest unread record has waited in the source: 0 when every split is caught up. */
    void lag(Duration behind);

    /** Every split has finished and none will appear. */
    void end();
}
