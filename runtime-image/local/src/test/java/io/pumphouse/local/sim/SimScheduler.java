package io.pumphouse.local.sim;

import io.pumphouse.local.work.Scheduler;
import io.pumphouse.local.work.Task;
import io.pumphouse.local.work.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Runs every worker on the calling thread, in a seeded order, on a clock of its own. */
public final class SimScheduler implements Scheduler {
    /** 2026-06-01T00:00Z. */
    public static final long START_MICROS = 1_780_272_000_000_000L;

    private final Random random;
    private final List<SimTask> tasks = new ArrayList<>();
    private long now = 1;
    public long clockCostsMillis;

    SimScheduler(Random random) {
        this.random = random;
    }

    private final class SimTask implements Task {
        final Worker worker;
        long due;
        boolean woken;

        SimTask(Worker worker) {
            this.worker = worker;
        }

        @Override
        public void start() {
            tasks.add(this);
        }

        @Override
        public void wake() {
            due = 0;
            woken = true;
        }

        @Override
        public void interrupt() {}
    }

    void step() {
        List<SimTask> ready = tasks.stream().filter(task -> task.due <= now).toList();
        if (ready.isEmpty()) {
            now = tasks.stream().mapToLong(task -> task.due).min().orElse(now + 100);
            return;
        }
        SimTask task = ready.get(random.nextInt(ready.size()));
        task.woken = false;
        long rest = task.worker.work();
        if (rest == Worker.DONE) {
            tasks.remove(task);
        }
        task.due = task.woken ? 0 : now + rest;
        now += random.nextInt(3);
    }

    /** Time passes inside the present step, as in a blocking call. */
    void block(long millis) {
        now += millis;
    }

    void killAll() {
        tasks.clear();
    }

    @Override
    public Task task(String name, Worker worker) {
        return new SimTask(worker);
    }

    @Override
    public long nowMillis() {
        return now;
    }

    @Override
    public long clockMicros() {
        now += clockCostsMillis;
        return START_MICROS + now * 1000;
    }
}
