package io.pumphouse.local.work;

/** Adds up the time that one thread spends in some calls. Others may read it, and see a call that has not returned. */
public final class Stopwatch {
    private static final long STOPPED = -1;

    private final Scheduler clock;
    private long total;
    private long since = STOPPED;

    public Stopwatch(Scheduler clock) {
        this.clock = clock;
    }

    public synchronized void start() {
        since = clock.nowMillis();
    }

    /** Does nothing unless it was started. */
    public synchronized void stop() {
        total = millis();
        since = STOPPED;
    }

    public synchronized long millis() {
        return since == STOPPED ? total : total + clock.nowMillis() - since;
    }
}
