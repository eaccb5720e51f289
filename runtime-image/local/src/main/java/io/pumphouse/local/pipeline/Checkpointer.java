package io.pumphouse.local.pipeline;

import io.pumphouse.engine.step.Stateful;
import io.pumphouse.local.store.StateStore;
import io.pumphouse.model.plan.RuntimeSettings;

/** Decides when a pipeline checkpoints, and does it: spools first, then one atomic change to the store. */
final class Checkpointer {
    private static final long MAX_UNSAVED_SPOOL_BYTES = 128 << 20;
    private static final long MAX_UNSAVED_LETTER_BYTES = 2 << 20;

    private final Wiring wiring;
    private final Surroundings around;
    private long nextMillis;
    private boolean hadRows;
    private volatile Checkpoints taken = Checkpoints.NONE;
    private long lastMillis;

    /** The least that the steps have held since the last checkpoint. */
    private long leastHeap;

    Checkpointer(Wiring wiring, Surroundings around) {
        this.wiring = wiring;
        this.around = around;
    }

    /** Checkpoints if memory or disk calls for it. */
    boolean takeIfCrowded() {
        long spooled = 0;
        long letters = 0;
        for (Node node : wiring.nodes) {
            spooled += node.unsavedBytes();
            letters += node.letters().pendingBytes();
        }
        long heap = heapBytes();
        leastHeap = Math.min(leastHeap, heap);
        boolean evict = around.heap().exceeded(wiring, heap);
        if (!evict
                && !around.heap().fillsACheckpoint(heap - leastHeap)
                && !crowds(spooled, letters, around.settings())) {
            return false;
        }
        if (evict) {
            wiring.pumps.forEach(pump -> pump.statefulSteps().values().forEach(Stateful::prepareEviction));
        }
        take();
        if (evict) {
            wiring.pumps.forEach(pump -> pump.statefulSteps().values().forEach(Stateful::evict));
        }
        return true;
    }

    private long heapBytes() {
        long bytes = 0;
        for (PumpNode pump : wiring.pumps) {
            bytes += pump.heapBytes();
        }
        return bytes;
    }

    /** Whether this many unsaved bytes of rows and of dead letters call for a checkpoint. */
    static boolean crowds(long rows, long letters, RuntimeSettings settings) {
        return rows >= Math.min(MAX_UNSAVED_SPOOL_BYTES, settings.spoolBytes() / 2)
                || letters >= Math.min(MAX_UNSAVED_LETTER_BYTES, settings.deadLetterBytes() / 4);
    }

    /** Checkpoints if a member cannot wait, or something has changed and the interval has passed. */
    boolean takeIfDue() {
        long now = around.scheduler().nowMillis();
        for (Node node : wiring.nodes) {
            if (node.urgent()) {
                take();
                return true;
            }
            if (!hadRows && node.unsavedBytes() > 0) {
                // Opening a source takes the first checkpoint, and the first rows should not wait a whole interval for
                // theirs.
                hadRows = true;
                nextMillis = Math.min(nextMillis, now + around.settings().checkpointMillis() / 20);
            }
            if (now >= nextMillis && node.changed()) {
                nextMillis = now + around.settings().checkpointMillis();
                take();
                return true;
            }
        }
        return false;
    }

    /** The given time, or the end of the interval if that is still to come and sooner. */
    long orWhenDue(long millis, long now) {
        return nextMillis > now ? Math.min(millis, nextMillis) : millis;
    }

    void take() {
        long began = around.scheduler().nowMillis();

        try (StateStore.Changes changes = around.volume().store().begin()) {
            wiring.intakes.forEach(intake -> intake.checkpoint(changes));
            wiring.nodes.forEach(node -> node.checkpoint(changes));
            around.volume()
                    .deadLetters()
                    .commit(
                            changes,
                            wiring.nodes.stream()
                                    .map(node -> node.letters().take())
                                    .toList());
        }
        wiring.intakes.forEach(Intake::checkpointStored);
        wiring.nodes.forEach(Node::checkpointStored);
        leastHeap = heapBytes();
        lastMillis = around.scheduler().nowMillis();
        taken = taken.plusOne(lastMillis - began);
    }

    /** For how long a change would have been stored at once, had there been any. */
    long quietMillis(long now) {
        return now - lastMillis - around.settings().checkpointMillis();
    }

    /** Any thread may ask. */
    Checkpoints taken() {
        return taken;
    }

    void close() {
        around.heap().leave(wiring);
    }
}
