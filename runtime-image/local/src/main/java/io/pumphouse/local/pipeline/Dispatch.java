package io.pumphouse.local.pipeline;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.exchange.Stages;
import io.pumphouse.local.crew.Assignment;
import io.pumphouse.local.crew.Briefing;
import io.pumphouse.local.crew.Crew;
import io.pumphouse.local.crew.Desk;
import io.pumphouse.local.crew.Orders;
import io.pumphouse.local.crew.Status;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.local.work.Task;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.TroubleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The coordinator's side of a pipeline that workers run. It lends them the state, asks for barriers, and turns each round
 * that completes into one checkpoint of its own volume. Only that makes a round count, so a job that fails leaves nothing.
 */
final class Dispatch {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatch.class);

    /** How long workers may be missing before status says so, and how long a job that is to stop gets for its last round. */
    private static final long PATIENCE_MILLIS = 10_000;

    /** How long sources get to hear of the last round. */
    private static final long FAREWELL_MILLIS = 1_000;

    private final Crew crew;
    private final PipelinePlan plan;
    private final String fingerprint;
    private final Surroundings around;
    private final Task pipeline;
    private final String name = UUID.randomUUID().toString();
    private final Path directory;
    private final List<RemoteInput> inputs = new ArrayList<>();
    private final long began;

    private @Nullable Running running;
    private @Nullable CompletableFuture<?> barrier;
    private List<Status> lastRound = List.of();
    private Map<Integer, Long> closed = Map.of();
    private long storedRound;
    private long nextRoundMillis;

    /** Once it is to stop, the round that it waits for and until when. */
    private long finalRound = Long.MAX_VALUE;

    private long deadline;
    private @Nullable String awaited;

    private record Running(Crew.Job job, Desk desk, int tasks) {}

    Dispatch(Crew crew, PipelinePlan plan, String fingerprint, Surroundings around, Task pipeline) {
        this.crew = crew;
        this.plan = plan;
        this.fingerprint = fingerprint;
        this.around = around;
        this.pipeline = pipeline;
        directory = crew.shared().resolve(around.volume().mark().id()).resolve(name);
        began = around.scheduler().nowMillis();
    }

    /** For a pump that is active. */
    Input inputOf(PumpNode pump) {
        RemoteInput input = new RemoteInput(pump, directory);
        inputs.add(input);
        return input;
    }

    /** Does the next thing; true if that stored a round. */
    boolean work(Wiring wiring, Checkpointer checkpointer) {
        if (inputs.isEmpty()) {
            return false;
        }
        if (running == null) {
            awaited = crew.shortage().orElse(null);
            running = awaited == null ? start(wiring) : null;
            return false;
        }
        // Read first: a job ends only after its tasks have said why.
        String end = running.job.ended().getNow("");
        running.desk.failure().ifPresent(Dispatch::raise);
        if (!end.isEmpty()) {
            throw outage(end);
        }
        List<Status> tasks = running.desk.latest();
        awaited = tasks.size() < running.tasks
                ? "the workers to load the plan and their state; if that lasts, give them memory for more pipelines"
                : null;
        if (awaited != null) {
            return false;
        }
        boolean stores = barrier != null && barrier.isDone();
        if (stores) {
            store(running, checkpointer);
            tasks = running.desk.latest();
        }
        for (RemoteInput input : inputs) {
            input.hear(tasks);
        }
        running.desk.order(new Orders(storedRound, feeding(), closed));
        if (barrier == null && isDue(tasks)) {
            nextRoundMillis = around.scheduler().nowMillis() + around.settings().checkpointMillis();
            barrier = running.job.checkpoint().whenComplete((done, failure) -> pipeline.wake());
        }
        return stores && storedRound > 1;
    }

    private Running start(Wiring wiring) {
        Map<MemberId, PumpNode> active =
                inputs.stream().map(RemoteInput::pump).collect(Collectors.toMap(Node::id, pump -> pump));
        Stages stages = Briefing.stages(plan, active.keySet());
        crew.claim(name);
        try {
            Files.createDirectories(directory);
            around.volume().disk().force(requireNonNull(directory.getParent()));
            around.volume().disk().force(crew.shared());
        } catch (IOException e) {
            throw ChangeLog.failure(e);
        }
        Map<MemberId, Briefing.Pump> pumps = new HashMap<>();
        active.forEach((id, pump) -> pumps.put(
                id,
                new Briefing.Pump(
                        new TreeMap<>(pump.state().sources),
                        pump.timeMatters(),
                        !pump.plan().output().isNative()
                                || requireNonNull(wiring.streams.get(
                                                pump.plan().output().name()))
                                        .hasKeeper(),
                        Seeds.sow(pump, stages, crew.size(), directory))));
        Set<QualifiedName> held = new HashSet<>(wiring.streams.keySet());
        held.removeIf(stream -> !requireNonNull(wiring.streams.get(stream)).hasStoppedFeeder());
        Desk desk = new Desk(
                name,
                new Briefing(fingerprint, crew.shared().relativize(directory).toString(), pumps, held),
                new Assignment(
                        plan,
                        around.settings(),
                        around.plugins(),
                        around.jars(),
                        around.confinement(),
                        around.bounded(),
                        around.mask(),
                        around.heap(),
                        crew.shared(),
                        around.volume().disk()),
                pipeline::wake);
        return new Running(crew.start(desk, stages.count()), desk, stages.count() * crew.size());
    }

    private static void raise(Status.Failure failure) {
        Trouble trouble = failure.trouble();
        if (failure.member() != null) {
            throw MemberFailure.ofSources(failure.member(), trouble, failure.lostSources());
        }
        // What a task's own store loses, the volume still has.
        throw new TroubleException(
                trouble.reason() == Trouble.Reason.STATE_LOST ? Trouble.Reason.STORAGE : trouble.reason(),
                trouble.message());
    }

    private static TroubleException outage(String cause) {
        return new TroubleException(
                Trouble.Reason.OUTAGE,
                "its workers were interrupted, and start again from the last checkpoint: " + cause);
    }

    /** The first round comes before any row: it tells every task which workers will send it none. */
    private boolean isDue(List<Status> tasks) {
        if (finalRound != Long.MAX_VALUE || storedRound == 0) {
            return storedRound < finalRound;
        }
        Status.Need need =
                tasks.stream().map(Status::need).max(Comparator.naturalOrder()).orElseThrow();
        return need == Status.Need.NOW
                || (need == Status.Need.AT_THE_INTERVAL && around.scheduler().nowMillis() >= nextRoundMillis);
    }

    private Set<MemberId> feeding() {
        if (storedRound == 0 || finalRound != Long.MAX_VALUE) {
            return Set.of();
        }
        return inputs.stream()
                .filter(input -> input.pump().ready() && input.pump().blockage() == null && hasTables(input.pump()))
                .map(input -> input.pump().id())
                .collect(Collectors.toSet());
    }

    /** Whether the pump, and every pump that its rows go on to, has its tables. */
    private boolean hasTables(PumpNode pump) {
        return inputs.stream()
                .allMatch(input -> input.pump().equals(pump)
                        ? input.tablesReady()
                        : !input.pump()
                                        .plan()
                                        .nativeInputs()
                                        .contains(pump.plan().output().name())
                                || hasTables(input.pump()));
    }

    private void store(Running from, Checkpointer checkpointer) {
        try {
            requireNonNull(barrier).join();
        } catch (CompletionException e) {
            throw outage("a checkpoint failed");
        }
        barrier = null;
        List<Status> round = from.desk.takeRound();
        if (round.size() < from.tasks
                || round.stream().anyMatch(task -> requireNonNull(task.round()).number() != storedRound + 1)) {
            throw outage("a checkpoint is incomplete");
        }
        if (round.stream().map(Status::process).distinct().count() < crew.size()) {
            throw outage("two of them were given the same pod");
        }
        inputs.forEach(input -> input.take(round));
        inputs.forEach(RemoteInput::advanceOutput);
        checkpointer.take();
        if (storedRound++ == 0) {
            Seeds.discard(directory);
        }
        lastRound = round;
        closed = round.stream()
                .flatMap(task -> requireNonNull(task.round()).closed().entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::max));
    }

    /** Throws for a reader that has stopped at a bad row: only a new run can spool for it, and so let its feeders go on. */
    void checkReaders() {
        for (RemoteInput input : inputs) {
            Trouble halted = input.pump().held();
            if (halted != null && !input.pump().plan().nativeInputs().isEmpty()) {
                throw new MemberFailure(input.pump().id(), halted);
            }
        }
    }

    /** Works towards a last round; true once that is stored, or cannot be had. */
    boolean finish(Wiring wiring, Checkpointer checkpointer) {
        long now = around.scheduler().nowMillis();
        if (running == null || storedRound == 0) {
            return true;
        }
        if (finalRound == Long.MAX_VALUE) {
            finalRound = storedRound + (barrier == null ? 1 : 2);
            deadline = now + PATIENCE_MILLIS;
        }
        if (work(wiring, checkpointer) && storedRound == finalRound) {
            deadline = around.scheduler().nowMillis() + FAREWELL_MILLIS;
        }
        return now >= deadline
                || requireNonNull(running).desk.latest().stream().allMatch(task -> task.storedRound() == finalRound);
    }

    /** Says so when it has long been waiting for workers. */
    @Nullable
    Trouble trouble() {
        return awaited != null && around.scheduler().nowMillis() - began > PATIENCE_MILLIS
                ? new Trouble(Trouble.Reason.OUTAGE, "it waits for " + awaited)
                : null;
    }

    void cancel() {
        if (running != null) {
            running.job.cancel();
        }
    }

    /** Takes the state back. Should that fail, whoever runs these pumps next tries again. */
    void close() {
        crew.release(name);
        try {
            for (RemoteInput input : inputs) {
                around.volume().loans().recall(input.pump().id());
            }
            around.volume().loans().sweep(requireNonNull(directory.getParent()), crew::isClaimed);
        } catch (RuntimeException e) {
            LOG.debug("The state stays on the shared volume", e);
        }
        lastRound.stream().filter(task -> task.seat().stage() > 0).forEach(task -> {
            Status.Round round = requireNonNull(task.round());
            LOG.info(
                    "{} received {} rows in {} bytes",
                    Briefing.name(task.seat()),
                    round.rowsShuffled(),
                    round.bytesShuffled());
        });
    }
}
