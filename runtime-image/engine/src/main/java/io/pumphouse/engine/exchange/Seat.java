package io.pumphouse.engine.exchange;

import io.pumphouse.engine.step.GroupKeys;

/**
 * The place of one task: it runs one stage for one worker.
 *
 * @param workers how many there are in all
 */
public record Seat(int stage, int worker, int workers) {
    /** The worker that gets every row of an exchange with no keys. */
    static final int GATHERER = 0;

    static int ownerOf(int keyGroup, int workers) {
        return keyGroup * workers / GroupKeys.KEY_GROUPS;
    }

    /** The keys that it holds of a step's state. */
    KeyRange share(boolean gathered) {
        return gathered
                ? KeyRange.ofGroups(0, worker == GATHERER ? GroupKeys.KEY_GROUPS : 0)
                : KeyRange.ofGroups(firstGroup(worker), firstGroup(worker + 1));
    }

    private int firstGroup(int owner) {
        return (owner * GroupKeys.KEY_GROUPS + workers - 1) / workers;
    }
}
