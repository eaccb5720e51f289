package io.pumphouse.local.pipeline;

import static java.util.Objects.requireNonNull;

import io.pumphouse.local.crew.Crew;
import io.pumphouse.local.source.SourceWorker;
import io.pumphouse.local.spool.RowSpool;
import io.pumphouse.local.work.Reader;
import io.pumphouse.local.work.Task;
import io.pumphouse.local.work.Worker;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Trouble;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of one pipeline, on one thread: it opens its members, moves rows and time, checkpoints, and shuts down. */
public final class Pipeline implements Worker {
    private static final long TICK_MILLIS = 200;
    private static final long DOZE_AFTER_MILLIS = 2_000;

    /** A little longer than an idle source waits, so that being woken by it is enough. */
    private static final long DOZE_MILLIS = 1_200;

    private static final long DRAINING_MILLIS = 10;

    /** How long sinks get to take their backlog when the pipeline stops, and then to finish what they have. */
    private static final long HURRY_AFTER_MILLIS = 5_000;

    private static final long ABORT_AFTER_MILLIS = 12_000;

    /** A client that ignores its interrupt is left behind, so that it cannot hold up a restart for ever. */
    private static final long ABANDON_AFTER_MILLIS = 18_000;

    /** What a run is for. */
    public sealed interface Duty {
        /** All of it runs in this process. */
        record Whole() implements Duty {}

        /** Workers run the pumps. The fingerprint names the pipeline in their plan. */
        record Coordinate(Crew crew, String fingerprint) implements Duty {}

        /** Between two such runs: reads no source, and ends once the rows that only this volume has are in their pumps. */
        record Errand() implements Duty {}
    }

    private enum Stage {
        OPENING,
        RUNNING,
        STOPPING,
        CLOSED
    }

    private final PipelinePlan plan;
    private final Surroundings around;
    private final Map<MemberId, Trouble> held;
    private final Task host;
    private final Task task;
    private final boolean errand;
    private final @Nullable Dispatch dispatch;
    private final Wiring wiring;
    private final Checkpointer checkpointer;
    private final ConcurrentLinkedQueue<Replay> replays = new ConcurrentLinkedQueue<>();

    private volatile Stage stage = Stage.OPENING;
    private volatile boolean stopAsked;
    private volatile boolean progressed;
    private volatile boolean leftBacklog;
    private volatile @Nullable Throwable failure;
    private volatile Map<MemberId, MemberReport> reports = Map.of();
    private @Nullable OptionsInquiries inquiries;
    private @Nullable Launcher launcher;
    private long nextTick;
    private long stoppedAt;
    private @Nullable Long intakesStoppedAt;

    /**
     * Does nothing until it is started.
     *
     * @param held members that failed in an earlier run, and why
     * @param host is woken when it has closed
     */
    public Pipeline(PipelinePlan plan, Duty duty, Map<MemberId, Trouble> held, Surroundings around, Task host) {
        this.around = around;
        this.plan = plan;
        this.held = new HashMap<>(held);
        this.host = host;
        task = around.scheduler()
                .task(
                        "run "
                                + plan.members()
                                        .map(MemberPlan::id)
                                        .sorted()
                                        .findFirst()
                                        .orElseThrow(),
                        this);
        errand = duty instanceof Duty.Errand;
        dispatch = duty instanceof Duty.Coordinate on
                ? new Dispatch(on.crew(), plan, on.fingerprint(), around, task)
                : null;
        wiring = new Wiring(around, task, dispatch);
        checkpointer = new Checkpointer(wiring, around);
    }

    @Override
    public long work() {
        try {
            return switch (stage) {
                case OPENING -> open();
                case RUNNING -> stopAsked && intakesDrained() ? drain() : run();
                case STOPPING -> awaitWorkers();
                case CLOSED -> DONE;
            };
        } catch (RuntimeException | LinkageError | OutOfMemoryError | StackOverflowError e) {
            failure = e;
            if (stage == Stage.RUNNING) {
                // What is in memory may be half changed, so the next run starts from the last checkpoint.
                return stopWorkers(DeliveryWorker.Mode.ABORT);
            }
            return close();
        }
    }

    private long open() {
        inquiries = inquiries == null ? new OptionsInquiries(plan, around, task) : inquiries;
        boolean busy = inquiries.work();
        if (!inquiries.decided()) {
            return stopAsked ? stopWorkers(DeliveryWorker.Mode.ABORT) : busy ? AGAIN : TICK_MILLIS;
        }
        wiring.connect(inquiries.apply(plan, held), held);
        if (dispatch != null && wiring.hasBacklog()) {
            leftBacklog = true;
            return close();
        }
        if (errand) {
            wiring.pumps.stream()
                    .flatMap(pump -> pump.sources().stream())
                    .flatMap(source -> source.feed(SourceWorker.class))
                    .forEach(SourceWorker::stop);
        }
        checkpointer.take();
        launcher = new Launcher(wiring);
        stage = Stage.RUNNING;
        launcher.work();
        return AGAIN;
    }

    private long run() {
        boolean busy = replay();
        if (requireNonNull(launcher).work()) {
            busy = true;
            checkpointer.takeIfCrowded();
        }
        busy |= requireNonNull(inquiries).work();
        if (dispatch != null && dispatch.work(wiring, checkpointer)) {
            progressed = true;
        }
        for (PumpNode pump : wiring.pumps) {
            if (pump.feed()) {
                busy = true;
                progressed |= checkpointer.takeIfCrowded();
            }
        }
        long now = around.scheduler().nowMillis();
        boolean ticked = now >= nextTick;
        if (ticked) {
            nextTick = now + tickMillis(around.settings());
            if (memberFailed()
                    || requireNonNull(inquiries).healed()
                    || (errand && replays.isEmpty() && !wiring.hasBacklog())) {
                stopAsked = true;
                return AGAIN;
            }
            wiring.pumps.forEach(PumpNode::tick);
            wiring.streams.values().forEach(NativeStream::update);
        }
        wiring.intakes.forEach(Intake::review);
        if (ticked || !busy) {
            wakeSinks();
            progressed |= checkpointer.takeIfDue();
            if (ticked || wiring.nodes.stream().anyMatch(Node::ended)) {
                report();
            }
        }
        return busy ? AGAIN : dozes(now) ? DOZE_MILLIS : Math.max(1, checkpointer.orWhenDue(nextTick, now) - now);
    }

    /** Nothing has changed for a while, and whatever could change it will wake this thread. */
    private boolean dozes(long now) {
        return dispatch == null
                && checkpointer.quietMillis(now) >= DOZE_AFTER_MILLIS
                && wiring.pumps.stream().allMatch(PumpNode::waitsOnlyForRows);
    }

    static long tickMillis(RuntimeSettings settings) {
        return Math.min(TICK_MILLIS, settings.checkpointMillis());
    }

    /** Takes note of a source or a sink whose trouble must hold its member. */
    private boolean memberFailed() {
        try {
            wiring.pumps.forEach(PumpNode::checkSources);
            wiring.nodes.forEach(node -> node.outbox().ifPresent(Outbox::checkHalted));
            if (dispatch != null) {
                dispatch.checkReaders();
            }
            return false;
        } catch (MemberFailure e) {
            failure = e;
            return true;
        }
    }

    private void wakeSinks() {
        for (Node node : wiring.nodes) {
            node.outbox().ifPresent(Outbox::announce);
        }
    }

    private boolean replay() {
        Replay request = replays.peek();
        if (request == null) {
            return false;
        }
        Optional<Node> node = wiring.nodes.stream()
                .filter(member -> member.id().equals(request.member()) && member.active())
                .findFirst();
        if (node.orElse(null) instanceof PumpNode pump && !pump.tablesReady()) {
            if (errand && pump.inputTrouble() == null) {
                return false;
            }
            request.refuse("waits for a table; replay once it runs");
        } else if (errand && node.orElse(null) instanceof PumpNode pump && pump.awaitsAnswers()) {
            // This run ends with the replay, and would leave those rows waiting.
            return false;
        } else if (node.isPresent()) {
            request.step(node.get(), checkpointer);
        } else {
            request.refuse("is not running; start it, then replay");
        }
        if (request.outcome().isDone()) {
            replays.remove();
        }
        return true;
    }

    private void report() {
        Trouble awaited = dispatch == null ? null : dispatch.trouble();
        Timesheet times = new Timesheet(wiring, checkpointer, dispatch != null);
        reports = wiring.nodes.stream()
                .collect(Collectors.toMap(Node::id, node -> MemberReports.of(node, awaited, times)));
    }

    /** Their rows have been acknowledged, so the pumps get a moment to take them: there may be no next run. */
    private boolean intakesDrained() {
        long now = around.scheduler().nowMillis();
        if (intakesStoppedAt == null) {
            intakesStoppedAt = now;
            wiring.intakes.forEach(intake -> intake.worker().stop());
        }
        long waited = now - intakesStoppedAt;
        wiring.intakes.forEach(intake -> intake.worker().interruptIfStuck(waited));
        return failure != null
                || waited >= HURRY_AFTER_MILLIS
                || wiring.intakes.stream().allMatch(Intake::drained);
    }

    private long drain() {
        if (dispatch != null && !dispatch.finish(wiring, checkpointer)) {
            return DRAINING_MILLIS;
        }
        checkpointer.take();
        return stopWorkers(DeliveryWorker.Mode.STOP);
    }

    private long stopWorkers(DeliveryWorker.Mode mode) {
        stage = Stage.STOPPING;
        if (dispatch != null) {
            dispatch.cancel();
        }
        reports = Map.of();
        stoppedAt = around.scheduler().nowMillis();
        readers().forEach(Reader::stop);
        wiring.deliverers().forEach(worker -> worker.ask(mode));
        if (launcher != null) {
            launcher.abandon();
        }
        return AGAIN;
    }

    private Stream<SourceWorker> inquiryWorkers() {
        return inquiries == null ? Stream.empty() : inquiries.workers();
    }

    private Stream<Reader> readers() {
        return Stream.concat(wiring.readers(), inquiryWorkers());
    }

    private long awaitWorkers() {
        long waited = around.scheduler().nowMillis() - stoppedAt;
        if (waited >= ABANDON_AFTER_MILLIS
                || (readers().allMatch(Reader::done) && wiring.deliverers().allMatch(DeliveryWorker::done))) {
            if (failure == null) {
                // A loss may have been reported since the last tick. Unless it is recorded, no new epoch clears it.
                memberFailed();
            }
            return close();
        }
        readers().forEach(reader -> reader.interruptIfStuck(waited));
        wiring.deliverers().forEach(worker -> {
            if (waited >= HURRY_AFTER_MILLIS) {
                worker.ask(waited >= ABORT_AFTER_MILLIS ? DeliveryWorker.Mode.ABORT : DeliveryWorker.Mode.HURRY);
            }
        });
        return TICK_MILLIS;
    }

    private long close() {
        inquiryWorkers().forEach(Reader::stop);
        wiring.nodes.forEach(node -> node.spools().forEach(RowSpool::close));
        wiring.intakes.forEach(intake -> intake.log().close());
        checkpointer.close();
        if (dispatch != null) {
            dispatch.close();
        }
        stage = Stage.CLOSED;
        refuseReplays();
        host.wake();
        return DONE;
    }

    private void refuseReplays() {
        for (Replay request = replays.poll(); request != null; request = replays.poll()) {
            request.refuse("is restarting; try again");
        }
    }

    public void start() {
        task.start();
    }

    /** Has it checkpoint, deliver what it can, and close. */
    public void stop() {
        stopAsked = true;
        task.wake();
    }

    public void submit(Replay request) {
        replays.add(request);
        task.wake();
        if (closed()) {
            refuseReplays();
        }
    }

    public boolean closed() {
        return stage == Stage.CLOSED;
    }

    /** It has stored a checkpoint with something new in it. */
    public boolean progressed() {
        return progressed;
    }

    /** It has closed at once, since workers cannot take a backlog. */
    public boolean leftBacklog() {
        return leftBacklog;
    }

    /** Once an errand has closed, the members that it found unable to go on. */
    public Map<MemberId, Trouble> halted() {
        Map<MemberId, Trouble> halted = new HashMap<>();
        for (Node node : errand ? wiring.nodes : List.<Node>of()) {
            Optional.ofNullable(node.held()).ifPresent(trouble -> halted.put(node.id(), trouble));
        }
        return halted;
    }

    /** What ended it, if it did not just stop. */
    public @Nullable Throwable failure() {
        return failure;
    }

    public Checkpoints checkpoints() {
        return checkpointer.taken();
    }

    public Optional<MemberReport> report(MemberId member) {
        return Optional.ofNullable(reports.get(member));
    }
}
