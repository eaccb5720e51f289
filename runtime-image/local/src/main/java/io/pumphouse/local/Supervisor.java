package io.pumphouse.local;

import io.pumphouse.engine.function.FunctionJars;
import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.crew.Briefing;
import io.pumphouse.local.crew.Crew;
import io.pumphouse.local.lookup.Question;
import io.pumphouse.local.pipeline.HeapBudget;
import io.pumphouse.local.pipeline.Pipeline;
import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.local.pipeline.Surroundings;
import io.pumphouse.local.store.Volume;
import io.pumphouse.local.tap.TapTarget;
import io.pumphouse.local.tap.Taps;
import io.pumphouse.local.work.Backoff;
import io.pumphouse.local.work.Scheduler;
import io.pumphouse.local.work.Task;
import io.pumphouse.local.work.Troubles;
import io.pumphouse.local.work.Worker;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.model.report.TapPage;
import io.pumphouse.model.report.Trouble;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the running pipelines equal to the plan: it stops those whose plan has changed, and then starts what is missing. */
final class Supervisor implements Worker, Surroundings.ErrorScope {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
    private static final long REST_MILLIS = 250;
    private static final long SURVEY_MILLIS = 1000;
    private static final long EXPIRY_MILLIS = Duration.ofHours(1).toMillis();

    private final HostSettings settings;
    private final Plugins plugins;
    private final Scheduler scheduler;
    private final @Nullable Crew crew;
    private final Task task;
    private final CrashGuard guard;
    private final HeapBudget heap;
    final Taps taps;
    private final Backoff volumeBackoff = new Backoff();
    private final CountDownLatch stopped = new CountDownLatch(1);

    private Map<String, Slot> slots = new LinkedHashMap<>();
    private final List<Slot> leaving = new ArrayList<>();
    private final FunctionJars jars = new FunctionJars();
    private @Nullable RuntimePlan plan;
    private @Nullable String planHash;
    private SecretMask mask = SecretMask.NONE;
    private Set<MemberId> errorReaders = Set.of();
    private @Nullable Volume volume;
    private @Nullable Trouble volumeTrouble;
    private boolean stopping;
    private long nextSurvey;
    private long nextExpiry;

    Supervisor(HostSettings settings, Plugins plugins, Scheduler scheduler, @Nullable Crew crew) {
        this.crew = crew;
        this.settings = settings;
        this.plugins = plugins;
        this.scheduler = scheduler;
        guard = new CrashGuard(
                settings.guardAgainstCrashes() ? settings.stateDirectory().resolve("strikes.json") : null);
        taps = new Taps(scheduler);
        heap = new HeapBudget(settings.heapBytes());
        task = scheduler.task("supervise", this);
        task.start();
    }

    synchronized void apply(RuntimePlan next, String hash) {
        Map<String, Slot> planned = new LinkedHashMap<>();
        for (PipelinePlan pipeline : next.pipelines()) {
            String key = Json.fingerprint(
                    List.of(pipeline, next.settings(), next.dataPaths(), next.driverJars(), settings.heapBytes()));
            Slot same = slots.remove(key);
            planned.put(key, same == null ? new Slot(key, pipeline, readOnce(pipeline), duty(pipeline, next)) : same);
        }
        leaving.addAll(slots.values());
        slots = planned;
        plan = next;
        heap.divideQueuesAmong(next.pipelines().stream()
                .flatMap(pipeline -> pipeline.pumps().stream())
                .filter(MemberPlan::running)
                .flatMap(pump -> pump.inputs().stream())
                .filter(input -> input.foreign() != null)
                .count());
        planHash = hash;
        mask = new SecretMask(next.secrets().toList());
        errorReaders = ErrorReaders.in(next);
        nextExpiry = 0;
        task.wake();
    }

    private Set<QualifiedName> readOnce(PipelinePlan pipeline) {
        return pipeline.pumps().stream()
                .flatMap(pump -> pump.inputs().stream())
                .filter(plugins::isReadOnce)
                .map(StreamPlan::name)
                .collect(Collectors.toSet());
    }

    /** Only this process has the dead letters, the intakes, and the spools of rows that wait for a database, so a pipeline that needs any stays here. */
    private Pipeline.Duty duty(PipelinePlan pipeline, RuntimePlan within) {
        return crew == null
                        || pipeline.members().anyMatch(ErrorReaders::readsErrors)
                        || !readOnce(pipeline).isEmpty()
                        || pipeline.members().flatMap(MemberPlan::ends).anyMatch(end -> end.optionsQuery() != null)
                        || pipeline.pumps().stream()
                                .anyMatch(pump -> !pump.startup().isEmpty()
                                        || !Question.of(pump, plugins).isEmpty())
                ? new Pipeline.Duty.Whole()
                : new Pipeline.Duty.Coordinate(crew, Briefing.fingerprint(pipeline, within));
    }

    @Override
    public synchronized long work() {
        try {
            Volume open = volume;
            if (open != null) {
                supervise(open);
            } else if (!stopping && volumeBackoff.remaining(scheduler.nowMillis()) == 0) {
                volume = Volume.open(settings.stateDirectory(), settings.disk(), settings.expected());
                volumeTrouble = null;
                return AGAIN;
            }
        } catch (RuntimeException | LinkageError | ServiceConfigurationError | VirtualMachineError e) {
            volumeTrouble = Troubles.of(e, Trouble.Reason.STORAGE, mask);
            LOG.error("{}", volumeTrouble.message());
            LOG.debug("The cause", e);
            volumeBackoff.failed(scheduler.nowMillis());
        }
        if (stopping && volume == null) {
            stopped.countDown();
            return DONE;
        }
        return REST_MILLIS;
    }

    private void supervise(Volume open) {
        long now = scheduler.nowMillis();
        if (volumeTrouble == null && open.store().failure() != null) {
            volumeTrouble = open.store().failure();
            volumeBackoff.failed(now);
        }
        boolean closing = stopping || volumeTrouble != null;
        List<Slot> all =
                Stream.concat(leaving.stream(), slots.values().stream()).toList();
        (closing ? all : leaving).forEach(Slot::stop);
        for (Slot slot : all) {
            if (slot.review(open, mask, now)) {
                guard.acquit(slot.key);
            }
        }
        leaving.removeIf(slot -> slot.pipeline().isEmpty());
        if (closing) {
            if (all.stream().allMatch(slot -> slot.pipeline().isEmpty())) {
                volume = null;
                open.close();
            }
            return;
        }
        if (now >= nextSurvey) {
            open.survey();
            nextSurvey = now + SURVEY_MILLIS;
        }
        if (plan != null) {
            startMissing(plan, open, now);
        }
    }

    private void startMissing(RuntimePlan current, Volume open, long now) {
        for (Slot slot : slots.values()) {
            if (slot.wantsToStart(now) && leaving.stream().noneMatch(slot::overlaps) && guard.tryStart(slot.key)) {
                slot.start(
                        new Surroundings(
                                open,
                                plugins,
                                jars,
                                scheduler,
                                settings.confinement().apply(current),
                                current.settings(),
                                settings.bounded(),
                                mask,
                                heap,
                                this,
                                taps),
                        task);
            }
        }
        if (leaving.isEmpty() && now >= nextExpiry) {
            guard.retain(slots.keySet());
            open.expire(current.members().map(MemberPlan::id).collect(Collectors.toSet()), scheduler.clockMicros());
            nextExpiry = now + EXPIRY_MILLIS;
        }
    }

    synchronized RuntimeReport report() {
        Volume usable = volumeTrouble == null ? volume : null;
        List<MemberReport> members = new ArrayList<>();
        for (Slot slot : slots.values()) {
            Trouble trouble = guard.setAside(slot.key) ? CrashGuard.SET_ASIDE : volumeTrouble;
            slot.plan.members().forEach(member -> members.add(report(slot, member, usable, trouble)));
        }
        return new RuntimeReport(planHash, usable == null ? null : usable.mark(), members);
    }

    synchronized Optional<Usage> usage() {
        Volume open = volume;
        if (plan == null || open == null || volumeTrouble != null) {
            return Optional.empty();
        }
        List<Usage.Member> members = slots.values().stream()
                .flatMap(slot -> slot.plan.members().map(member -> slot.usage(member, open)))
                .toList();
        return Optional.of(new Usage(plan.runtime(), plan.settings(), members));
    }

    /** A member that is to stop is still running until its old pipeline has drained. */
    private MemberReport report(Slot slot, MemberPlan member, @Nullable Volume usable, @Nullable Trouble trouble) {
        MemberReport report = slot.report(member, usable, trouble);
        boolean draining = leaving.stream().anyMatch(old -> old.members.contains(member.id()));
        return draining && report.phase() == Phase.STOPPED
                ? new MemberReport(
                        report.id(), Phase.STARTING, null, report.counts(), null, null, null, null, report.lastBadRow())
                : report;
    }

    @Override
    public synchronized List<MemberId> members(String namespace) {
        return slots.values().stream()
                .flatMap(slot -> slot.members.stream())
                .filter(member -> member.name().namespace().equals(namespace) && !errorReaders.contains(member))
                .sorted()
                .toList();
    }

    @Override
    public synchronized boolean settled(String namespace) {
        List<MemberId> watched = members(namespace);
        return report().members().stream()
                .filter(member -> watched.contains(member.id()))
                .allMatch(member ->
                        EnumSet.of(Phase.COMPLETED, Phase.STOPPED, Phase.FAILED).contains(member.phase()));
    }

    synchronized void submit(Replay replay) {
        slots.values().stream()
                .filter(slot -> slot.members.contains(replay.member()))
                .findFirst()
                .ifPresentOrElse(
                        slot -> slot.submit(replay), () -> replay.refuse("is not running; start it, then replay"));
    }

    /** The rows are spelled outside the lock, which the pipelines take too. */
    TapPage tap(String id, TapTarget target) {
        RuntimePlan current;
        synchronized (this) {
            current = plan;
        }
        if (current == null) {
            throw new IllegalStateException("the pod has no plan yet; try again");
        }
        return taps.read(id, target, current, this::isOnWorkers, mask());
    }

    private synchronized boolean isOnWorkers(MemberId member) {
        return slots.values().stream().anyMatch(slot -> slot.members.contains(member) && slot.isOnWorkers());
    }

    synchronized Volume volume() {
        if (volume == null || volumeTrouble != null) {
            throw new IllegalStateException(
                    volumeTrouble == null ? "the state is not open yet; try again" : volumeTrouble.message());
        }
        return volume;
    }

    synchronized SecretMask mask() {
        return mask;
    }

    /** The latch opens when every pipeline has drained and the state is closed. */
    synchronized CountDownLatch stop() {
        stopping = true;
        task.wake();
        return stopped;
    }
}
