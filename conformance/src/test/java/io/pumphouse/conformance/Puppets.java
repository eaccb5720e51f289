package io.pumphouse.conformance;

import io.pumphouse.engine.exchange.Junction;
import io.pumphouse.engine.exchange.Seat;
import io.pumphouse.flink.FlinkCluster;
import io.pumphouse.flink.StageTask;
import io.pumphouse.local.crew.Crew;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One lasting Flink job whose tasks do as they are told, so that a script need not start a job for each pump. */
final class Puppets {
    static final int STAGES = 5;

    /** Flink builds the tasks, and they leave themselves here. */
    private static final Map<Seat, Puppet> TASKS = new ConcurrentHashMap<>();

    private final int workers;
    private final Crew.Job job;

    Puppets(FlinkCluster flink, int workers) {
        this.workers = workers;
        job = flink.start("scripts", Puppet::new, STAGES, workers);
        barrier();
    }

    List<Puppet> inStage(int stage) {
        return IntStream.range(0, workers)
                .mapToObj(worker -> TASKS.get(new Seat(stage, worker, workers)))
                .toList();
    }

    /** Returns once everything that was sent has been handled. */
    void barrier() {
        job.checkpoint().join();
    }

    static final class Puppet implements StageTask {
        final Seat seat;
        final Surround flink;
        private final Queue<Runnable> commands = new ConcurrentLinkedQueue<>();
        volatile Junction junction;
        private volatile RuntimeException failure;

        Puppet(Seat seat, Surround flink) {
            this.seat = seat;
            this.flink = flink;
            TASKS.put(seat, this);
        }

        /** Runs it on the task's thread, and waits. */
        void tell(Runnable command) {
            CompletableFuture.runAsync(command, queued -> {
                        commands.add(queued);
                        flink.wake().run();
                    })
                    .join();
        }

        /** The job must outlive a script that fails. */
        void rethrow() {
            RuntimeException thrown = failure;
            failure = null;
            if (thrown != null) {
                throw thrown;
            }
        }

        private void withJunction(Consumer<Junction> call) {
            try {
                if (junction != null) {
                    call.accept(junction);
                }
            } catch (RuntimeException e) {
                failure = e;
            }
        }

        @Override
        public long work() {
            for (Runnable command = commands.poll(); command != null; command = commands.poll()) {
                command.run();
            }
            return Duration.ofHours(1).toMillis();
        }

        @Override
        public void receive(byte[] parcel) {
            withJunction(edges -> edges.receive(parcel));
        }

        @Override
        public void beforeBarrier() {
            withJunction(Junction::beforeBarrier);
        }

        @Override
        public void atBarrier() {}

        @Override
        public void close() {}
    }
}
