package io.pumphouse.operator;

import io.pumphouse.model.HeapTrimmer;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Gives the memory that a burst of work took back to the node. */
@Singleton
final class Trimming {
    private final HeapTrimmer trimmer = new HeapTrimmer();
    private final ScheduledExecutorService executor;

    Trimming(ScheduledExecutorService executor) {
        this.executor = executor;
    }

    void start(@Observes StartupEvent event) {
        trim();
    }

    private void trim() {
        var unused = executor.schedule(this::trim, trimmer.trim(), TimeUnit.MILLISECONDS);
    }
}
