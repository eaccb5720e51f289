package io.pumphouse.local.pipeline;

/** How many checkpoints a run has stored, and how long they took in all. */
public record Checkpoints(long count, long millis) {
    public static final Checkpoints NONE = new Checkpoints(0, 0);

    Checkpoints plusOne(long took) {
        return new Checkpoints(count + 1, millis + took);
    }
}
