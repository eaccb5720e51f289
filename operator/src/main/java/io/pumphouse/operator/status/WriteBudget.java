package io.pumphouse.operator.status;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Shares five writes a second among resources whose counters have moved, in the order in which they asked. */
final class WriteBudget {
    private static final Duration SPACING = Duration.ofMillis(200);

    private final Map<String, Instant> turns = new HashMap<>();
    private Instant nextFree = Instant.EPOCH;

    /** Zero means now. Otherwise a turn is kept for the resource, which should ask again after this long. */
    synchronized Duration waitFor(String resource, Instant now) {
        // A turn that went unused is not saved up.
        turns.values().removeIf(turn -> turn.isBefore(now.minusSeconds(1)));
        Instant turn = turns.get(resource);
        if (turn == null) {
            turn = now.isAfter(nextFree) ? now : nextFree;
            nextFree = turn.plus(SPACING);
        }
        if (turn.isAfter(now)) {
            turns.put(resource, turn);
            return Duration.between(now, turn).plusMillis(1);
        }
        turns.remove(resource);
        return Duration.ZERO;
    }
}
