package io.pumphouse.local;

import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.crew.Crew;
import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.local.tap.TapTarget;
import io.pumphouse.local.work.Scheduler;
import io.pumphouse.local.work.ThreadScheduler;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.model.report.TapPage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Owns a runtime's volume, and runs its pipelines in this process or on a crew of workers. */
public final class LocalHost implements Host {
    private final Supervisor supervisor;
    private final Plugins plugins;

    /** Opens the state in the background; trouble with it shows in the report. */
    public LocalHost(HostSettings settings, Plugins plugins, Scheduler scheduler) {
        this(settings, plugins, scheduler, null);
    }

    public LocalHost(HostSettings settings, Plugins plugins, Scheduler scheduler, @Nullable Crew crew) {
        this.plugins = plugins;
        supervisor = new Supervisor(settings, plugins, scheduler, crew);
    }

    public static LocalHost open(HostSettings settings) {
        return new LocalHost(settings, Plugins.onClassPath(), new ThreadScheduler());
    }

    @Override
    public void apply(RuntimePlan plan, String hash) {
        supervisor.apply(plan, hash);
    }

    @Override
    public Plugins plugins() {
        return plugins;
    }

    @Override
    public RuntimeReport report() {
        return supervisor.report();
    }

    @Override
    public Optional<Usage> usage() {
        return supervisor.usage();
    }

    @Override
    public List<DeadLetter> deadLetters(MemberId member, long afterId, int limit) {
        SecretMask mask = supervisor.mask();
        return supervisor.volume().deadLetters().page(member, afterId, limit).entrySet().stream()
                .map(letter -> letter.getValue().shown(letter.getKey(), mask))
                .toList();
    }

    @Override
    public long purge(MemberId member) {
        return supervisor.volume().deadLetters().purge(member);
    }

    @Override
    public CompletableFuture<Replay.Outcome> replay(MemberId member) {
        Replay replay = new Replay(member);
        supervisor.submit(replay);
        return replay.outcome();
    }

    @Override
    public TapPage tap(String id, TapTarget target) {
        return supervisor.tap(id, target);
    }

    @Override
    public void closeTap(String id) {
        supervisor.taps.close(id);
    }

    @Override
    public boolean stop() {
        return supervisor.stop().getCount() == 0;
    }

    @Override
    public void close() {
        try {
            supervisor.stop().await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
