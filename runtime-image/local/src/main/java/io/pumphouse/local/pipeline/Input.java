package io.pumphouse.local.pipeline;

import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.engine.time.Timed;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.report.Delivery;
import org.jspecify.annotations.Nullable;

/** One stream that a pump reads. */
sealed interface Input extends Timed permits Inbox, SourceInput {
    StreamPlan stream();

    /** Gives the pump something that is waiting; false if nothing is. */
    boolean feed();

    /** It will give no more rows in this run. */
    boolean exhausted();

    /** Moves the pump's time for this input, which is idle, as far as its other inputs have got. */
    void follow(long watermark);

    /** False if the row no longer fits the stream. */
    boolean replay(BadRow letter);

    /** How far behind its source it is; null when unknown. */
    @Nullable
    Long lagMillis();

    /** The weakest guarantee up to here; null while a source has not opened. */
    @Nullable
    Delivery delivery();
}
