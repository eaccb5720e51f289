package io.pumphouse.local.work;

/** A job that is done in short steps. It handles its own exceptions. */
public interface Worker {
    long AGAIN = 0;
    long DONE = -1;

    /** Does one step, and returns {@link #DONE} or the milliseconds to rest unless woken. */
    long work();
}
