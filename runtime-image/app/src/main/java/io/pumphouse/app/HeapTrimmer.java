package io.pumphouse.app;

import io.pumphouse.local.work.Worker;

/**
 * Keeps the heap near what is alive in it. The serial collector grows its old generation to the limit before it first
 * collects it, so a busy pod would end up holding its whole limit in garbage.
 */
final class HeapTrimmer implements Worker {
    private static final long SMALLEST_CEILING = 52 << 20;
    private static final long REST_MILLIS = 100;

    private long ceiling = SMALLEST_CEILING;

    @Override
    public long work() {
        if (Runtime.getRuntime().totalMemory() > ceiling) {
            System.gc();
            ceiling = Math.max(SMALLEST_CEILING, Runtime.getRuntime().totalMemory() * 5 / 4);
        }
        return REST_MILLIS;
    }
}
