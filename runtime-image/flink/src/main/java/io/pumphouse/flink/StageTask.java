package io.pumphouse.flink;

import io.pumphouse.engine.exchange.Seat;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.flink.runtime.taskexecutor.GlobalAggregateManager;

/** What one of a job's tasks runs. Its own thread makes every call. */
public interface StageTask extends AutoCloseable {
    /** Travels in the job's graph, so it must hold no secret. */
    interface Opener extends Serializable {
        StageTask open(Seat seat, Surround flink) throws IOException, InterruptedException;
    }

    /**
     * What Flink gives a task.
     *
     * @param post takes a parcel to the next stage
     * @param wake has {@link #work} called soon; any thread may run it
     */
    record Surround(Consumer<byte[]> post, Runnable wake, GlobalAggregateManager jobManager) {}

    /** Does one short step, and returns the milliseconds to rest unless woken. */
    long work();

    void receive(byte[] parcel);

    /** Every parcel sent before the barrier has come. What it posts now still precedes the barrier. */
    void beforeBarrier();

    void atBarrier();

    @Override
    void close();
}
