package io.pumphouse.local.work;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Gives each worker a thread. */
public final class ThreadScheduler implements Scheduler {
    private final long began = System.nanoTime();

    @Override
    public Task task(String name, Worker worker) {
        return new ThreadTask(name, worker);
    }

    @Override
    public long nowMillis() {
        return (System.nanoTime() - began) / 1_000_000;
    }

    @Override
    public long clockMicros() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    private static final class ThreadTask implements Task {
        private final Thread thread;

        /** A lock inside a step may use up the thread's permit, so being woken is recorded apart from it. */
        private final AtomicBoolean woken = new AtomicBoolean();

        ThreadTask(String name, Worker worker) {
            thread = new Thread(() -> run(worker), name);
            thread.setDaemon(true);
        }

        private void run(Worker worker) {
            for (long rest = worker.work(); rest != Worker.DONE; rest = worker.work()) {
                if (rest > 0 && !woken.get()) {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(rest));
                }
                woken.set(false);
            }
        }

        @Override
        public void start() {
            thread.start();
        }

        @Override
        public void wake() {
            if (!woken.getAndSet(true)) {
                LockSupport.unpark(thread);
            }
        }

        @Override
        public void interrupt() {
            thread.interrupt();
        }
    }
}
