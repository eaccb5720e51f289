package io.pumphouse.local;

import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.local.work.Scheduler;
import io.pumphouse.local.work.ThreadScheduler;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.report.RuntimeReport;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs a runtime's pipelines in this process. Any thread may call it. */
public final class LocalHost implements AutoCloseable {
    private final Supervisor supervisor;

    /** Opens the state in the background; trouble with it shows in the report. */
    public LocalHost(HostSettings settings, Plugins plugins, Scheduler scheduler) {
        supervisor = new Supervisor(settings, plugins, scheduler);
    }

    public static LocalHost open(HostSettings settings) {
        return new LocalHost(settings, Plugins.onClassPath(), new ThreadScheduler());
    }

    /** Returns at once. Only the pipelines whose plan differs drain and start again. */
    public void apply(RuntimePlan plan, String hash) {
        supervisor.apply(plan, hash);
    }

    public RuntimeReport report() {
        return supervisor.report();
    }

    /**
     * The oldest dead letters after an id, which starts at 0. A page may be shorter than the limit; an empty one is the end.
     *
     * @throws IllegalStateException while the state is not open
     */
    public List<DeadLetter> deadLetters(MemberId member, long afterId, int limit) {
        SecretMask mask = supervisor.mask();
        return supervisor.volume().deadLetters().page(member, afterId, limit).entrySet().stream()
                .map(letter -> letter.getValue().shown(letter.getKey(), mask))
                .toList();
    }

    /** Returns how many dead letters were deleted. */
    public long purge(MemberId member) {
        return supervisor.volume().deadLetters().purge(member);
    }

    /** Gives a running member its dead letters again. */
    public CompletableFuture<Replay.Outcome> replay(MemberId member) {
        Replay replay = new Replay(member);
        supervisor.submit(replay);
        return replay.outcome();
    }

    /** Begins to drain, and says whether that is over. */
    public boolean stop() {
        return supervisor.stop().getCount() == 0;
    }

    /** Checkpoints, gives the sinks some seconds to take their backlog, and closes the state. */
    @Override
    public void close() {
        try {
            supervisor.stop().await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
