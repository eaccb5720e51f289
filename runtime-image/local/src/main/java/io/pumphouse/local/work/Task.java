package io.pumphouse.local.work;

/** A worker as others see it. */
public interface Task {
    /** Begins the steps. Until then, waking it does nothing. */
    void start();

    void wake();

    /** Breaks a wait inside a step. */
    void interrupt();
}
