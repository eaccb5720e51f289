package io.pumphouse.engine.step;

/**
 * A step that reads stored keys back to close their windows. More may be due at once than fit in memory, so it can stop
 * part of the way, with its watermark held back, until the host has evicted it.
 */
public interface Pausing extends Stateful {
    /** The host must evict a step that holds more. Until this is called, the step never pauses. */
    void pauseAbove(long heapBytes);

    /** Whether windows that are due have yet to close. The host then calls {@link #resume} before it gives more input. */
    boolean paused();

    /** Closes more of them, unless it has not been evicted since it paused. */
    void resume();
}
