package io.pumphouse.local.work;

/** Runs workers and tells the time. */
public interface Scheduler {
    Task task(String name, Worker worker);

    /** For measuring pauses: it never jumps. */
    long nowMillis();

    /** Since the epoch. */
    long clockMicros();
}
