package io.pumphouse.cli.testing.standin;

import io.pumphouse.local.work.Scheduler;
import io.pumphouse.local.work.Task;
import io.pumphouse.local.work.Worker;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs every worker in turn on the calling thread. Pauses take no real time, and the clock moves only when it is set, so a
 * test gives the same result on any machine.
 */
final class SteppedScheduler implements Scheduler {
    /** Longer than any worker rests between two looks for work. */
    private static final long QUIET_MILLIS = 1500;

    /** A worker that never rests must still see pauses end. */
    private static final int ROUNDS_A_MILLISECOND = 100;

    private final List<Stepped> tasks = new ArrayList<>();
    private long now = 1;
    private long lastActive;
    private long rounds;
    private long clock;

    SteppedScheduler(long clockMicros) {
        clock = clockMicros;
    }

    private final class Stepped implements Task {
        private final Worker worker;
        private long due;

        Stepped(Worker worker) {
            this.worker = worker;
        }

        void step() {
            due = Long.MAX_VALUE;
            long rest = worker.work();
            if (rest == Worker.DONE) {
                tasks.remove(this);
            }
            due = Math.min(due, now + rest);
        }

        @Override
        public void start() {
            tasks.add(this);
        }

        @Override
        public void wake() {
            due = 0;
        }

        @Override
        public void interrupt() {}
    }

    /** Runs until no row has moved for a while. */
    void settle() {
        noteActivity();
        while (now - lastActive < QUIET_MILLIS) {
            List<Stepped> ready = tasks.stream().filter(task -> task.due <= now).toList();
            ready.forEach(Stepped::step);
            if (ready.isEmpty()) {
                now = tasks.stream().mapToLong(task -> task.due).min().orElse(now + QUIET_MILLIS);
            } else if (++rounds % ROUNDS_A_MILLISECOND == 0) {
                now++;
            }
        }
    }

    void noteActivity() {
        lastActive = now;
    }

    /** Time passes within the present step, as in a call that blocks. */
    void block(long millis) {
        now += millis;
        noteActivity();
    }

    void setClock(long micros) {
        clock = micros;
    }

    @Override
    public Task task(String name, Worker worker) {
        return new Stepped(worker);
    }

    @Override
    public long nowMillis() {
        return now;
    }

    @Override
    public long clockMicros() {
        return clock;
    }
}
