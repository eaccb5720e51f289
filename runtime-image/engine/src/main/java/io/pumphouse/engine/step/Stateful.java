package io.pumphouse.engine.step;

/** A step that remembers rows. It reads its stored state at any time, and writes it only at a checkpoint. */
public interface Stateful {
    /** Writes what changed since the last call. All of it is stored, or none and the step is discarded. */
    void checkpoint(StateWriter state);

    /** Roughly what its tables take. */
    long heapBytes();

    /** Says that {@link #evict} follows the next checkpoint, for a step that stores evicted rows in another form. */
    default void prepareEviction() {}

    /** Frees its tables. It is called only once a checkpoint is stored, before any more rows. */
    void evict();
}
