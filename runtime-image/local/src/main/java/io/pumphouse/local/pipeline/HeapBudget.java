package io.pumphouse.local.pipeline;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The heap that steps may keep, shared equally by the pipelines that have state. */
public final class HeapBudget {
    private final long totalBytes;
    private final Set<Object> users = ConcurrentHashMap.newKeySet();

    public HeapBudget(long totalBytes) {
        this.totalBytes = totalBytes;
    }

    boolean exceeded(Object user, long bytes) {
        if (bytes == 0) {
            return false;
        }
        users.add(user);
        return bytes > totalBytes / users.size();
    }

    void leave(Object user) {
        users.remove(user);
    }
}
