package io.pumphouse.local.pipeline;

import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.time.Timed;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way by which rows reach a pump. */
interface Input extends Timed {

    /** Gives the pump something that is waiting; false if nothing is. */
    default boolean feed() {
        return false;
    }

    /** It will give no more rows in this run. */
    boolean exhausted();

    /** Moves the pump's time for this input, which is idle, as far as its other inputs have got. */
    void follow(long watermark);

    default void checkpoint(StateWriter changes) {}

    default void checkpointStored() {}

    /** Why it gives no rows for now. */
    default @Nullable Trouble trouble() {
        return null;
    }

    /** How far behind its source it is; null when unknown. */
    @Nullable
    Long lagMillis();

    /** The weakest guarantee up to here; null while a source has not opened. */
    @Nullable
    Delivery delivery();

    static @Nullable Delivery weakest(List<? extends Input> inputs) {
        Delivery weakest = Delivery.EXACTLY_ONCE;
        for (Input input : inputs) {
            Delivery delivery = input.delivery();
            if (delivery == null) {
                return null;
            }
            weakest = weakest.weakest(delivery);
        }
        return weakest;
    }
}
