package io.pumphouse.local.pipeline;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The heap that steps may keep, shared equally by the pipelines that have state, and that of sources' queues. */
public final class HeapBudget {
    private static final long LEAST_FOR_ALL_QUEUES = 16 << 20;
    private static final long LEAST_FOR_A_QUEUE = 64 << 10;

    private final long totalBytes;
    private volatile long queueBytes = Long.MAX_VALUE;

    /** What each held when it last said. */
    private final Map<Object, Long> users = new ConcurrentHashMap<>();

    public HeapBudget(long totalBytes) {
        this.totalBytes = totalBytes;
    }

    public void divideQueuesAmong(long sources) {
        queueBytes = Math.max(LEAST_FOR_A_QUEUE, Math.max(LEAST_FOR_ALL_QUEUES, totalBytes / 4) / Math.max(1, sources));
    }

    long queueBytes() {
        return queueBytes;
    }

    /** More than this is always too much. */
    long totalBytes() {
        return totalBytes;
    }

    /** The store holds a checkpoint twice over outside the heap, so state that grows quickly is stored in several. */
    boolean fillsACheckpoint(long grownBytes) {
        return grownBytes > totalBytes / 8;
    }

    boolean exceeded(Object user, long bytes) {
        if (bytes == 0) {
            users.replace(user, bytes);
            return false;
        }
        users.put(user, bytes);
        return bytes > totalBytes / users.size();
    }

    /** For state that is being restored. It may go over by half, since the others give way only once they see a new user. */
    synchronized boolean reserve(Object user, long bytes) {
        long taken = users.values().stream().mapToLong(Long::longValue).sum();
        boolean fits = taken + bytes - totalBytes <= totalBytes / 2;
        if (fits) {
            users.merge(user, bytes, Long::sum);
        }
        return fits;
    }

    void leave(Object user) {
        users.remove(user);
    }
}
