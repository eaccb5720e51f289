package io.pumphouse.local.work;

/** When to try again after failures in a row. */
public final class Backoff {
    private static final long FIRST_MILLIS = 250;
    private static final long LONGEST_MILLIS = 8_000;

    private long pause;
    private long nextTry;

    public void failed(long now) {
        pause = Math.min(LONGEST_MILLIS, Math.max(FIRST_MILLIS, 2 * pause));
        nextTry = now + pause;
    }

    public void succeeded() {
        pause = 0;
    }

    /** Zero when it is time. */
    public long remaining(long now) {
        return Math.max(0, nextTry - now);
    }
}
