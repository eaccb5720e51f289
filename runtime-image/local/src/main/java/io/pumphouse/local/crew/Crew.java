package io.pumphouse.local.crew;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Workers that can run a pipeline's stages. Any thread may call it. */
public interface Crew {
    int size();

    /** Where the coordinator sees the volume that they share with it. */
    Path shared();

    /** Why no job can start for now. */
    Optional<String> shortage();

    /** Starts a task for each stage and worker, which calls at the desk. */
    Job start(Desk desk, int stages);

    /** Says that a job's directory on the shared volume is in use, until it is released. */
    void claim(String job);

    void release(String job);

    boolean isClaimed(String job);

    /** One pipeline's tasks. If one fails, all end. */
    interface Job {
        /** Sends a barrier from the first stage to the last. */
        CompletableFuture<?> checkpoint();

        /** Completes, with the cause, once it no longer runs. */
        CompletableFuture<String> ended();

        void cancel();
    }
}
