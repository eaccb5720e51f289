package io.pumphouse.engine.time;

import io.pumphouse.engine.step.Receiver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something whose event time moves: a source, or a pump that feeds a stream. */
public interface Timed {
    long watermark();

    /** It has no rows now, so it does not hold others back. */
    boolean idle();

    /** The split or pump that keeps its watermark where it is. */
    @Nullable
    String heldBy();

    /** The slowest that is not idle. If all are idle nothing is on its way, and time stands at the furthest. */
    static long combined(List<? extends Timed> inputs) {
        Timed slowest = slowest(inputs);
        if (slowest != null && slowest.watermark() != Receiver.END_OF_TIME) {
            return slowest.watermark();
        }
        long furthest = Receiver.NO_TIME;
        boolean allEnded = !inputs.isEmpty();
        for (Timed input : inputs) {
            if (input.watermark() != Receiver.END_OF_TIME) {
                furthest = Math.max(furthest, input.watermark());
                allEnded = false;
            }
        }
        return allEnded ? Receiver.END_OF_TIME : furthest;
    }

    /** Some are idle, and the rest have ended. */
    static boolean idle(List<? extends Timed> inputs) {
        return inputs.stream().anyMatch(Timed::idle)
                && inputs.stream().allMatch(input -> input.idle() || input.watermark() == Receiver.END_OF_TIME);
    }

    static @Nullable Timed slowest(List<? extends Timed> inputs) {
        Timed slowest = null;
        for (Timed input : inputs) {
            if (!input.idle() && (slowest == null || input.watermark() < slowest.watermark())) {
                slowest = input;
            }
        }
        return slowest;
    }
}
