package io.pumphouse.model;

/**
 * Keeps the heap near what is alive in it. The serial collector grows its old generation to the limit before it first
 * collects it, so a busy pod would end up holding its whole limit in garbage.
 */
public final class HeapTrimmer {
    private static final long SMALLEST_CEILING = 52 << 20;
    private static final long REST_MILLIS = 100;

    private long ceiling = SMALLEST_CEILING;

    /** Gives the milliseconds after which to call it again. */
    public long trim() {
        if (Runtime.getRuntime().totalMemory() > ceiling) {
            System.gc();
            ceiling = Math.max(SMALLEST_CEILING, Runtime.getRuntime().totalMemory() * 5 / 4);
        }
        return REST_MILLIS;
    }
}
