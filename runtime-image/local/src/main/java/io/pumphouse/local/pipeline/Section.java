package io.pumphouse.local.pipeline;

import io.pumphouse.engine.exchange.Junction;
import io.pumphouse.engine.exchange.Seat;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.local.crew.Assignment;
import io.pumphouse.local.crew.Briefing;
import io.pumphouse.local.crew.Orders;
import io.pumphouse.local.crew.Status;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.local.store.LocalDisk;
import io.pumphouse.local.store.Volume;
import io.pumphouse.local.tap.Taps;
import io.pumphouse.local.work.Reader;
import io.pumphouse.local.work.Scheduler;
import io.pumphouse.local.work.Task;
import io.pumphouse.local.work.ThreadScheduler;
import io.pumphouse.local.work.Troubles;
import io.pumphouse.local.work.Worker;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.Trouble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One stage of a pipeline on one worker. It reads its share of the sources, runs its steps on a store of its own, and ends a
 * round at each barrier. One thread makes every call; after an exception, only {@link #fail} and {@link #close}.
 */
public final class Section implements AutoCloseable {
    /** What the name of each task's store in the temporary directory starts with. */
    public static final String SCRATCH_PREFIX = "pumphouse-task-";

    private static final long CLOSING_MILLIS = 3000;
    private static final long STARTING_TICK_MILLIS = 20;

    /** A pipeline that reads {@code error_stream} stays with the coordinator, which has the letters. */
    private static final Surroundings.ErrorScope NO_LETTERS = new Surroundings.ErrorScope() {
        @Override
        public List<MemberId> members(String namespace) {
            return List.of();
        }

        @Override
        public boolean settled(String namespace) {
            return true;
        }
    };

    private final Seat seat;
    private final String process;
    private final Path scratch;
    private final Surroundings around;
    private final SectionWiring wiring;
    private final List<PumpPart> parts;

    private final Function<Status, Orders> coordinator;
    private final List<Reader> started = new ArrayList<>();
    private Orders orders = Orders.WAIT;
    private long round;
    private long acknowledgedRound;
    private long nextTick;
    private boolean crowded;

    /**
     * Runs nothing until it is opened.
     *
     * @param task is woken when a source has something
     * @param post takes a parcel to the next stage
     */
    public Section(
            Assignment assignment,
            Briefing briefing,
            Seat seat,
            String process,
            Task task,
            Consumer<byte[]> post,
            Function<Status, Orders> coordinator)
            throws IOException {
        this.seat = seat;
        this.process = process;
        this.coordinator = coordinator;
        scratch = Files.createTempDirectory(SCRATCH_PREFIX);
        Scheduler scheduler = new ThreadScheduler();
        around = new Surroundings(
                Volume.open(scratch, new LocalDisk(false), null),
                assignment.plugins(),
                assignment.jars(),
                scheduler,
                assignment.confinement(),
                assignment.settings(),
                assignment.bounded(),
                assignment.mask(),
                assignment.heap(),
                NO_LETTERS,
                new Taps(scheduler));
        wiring = new SectionWiring(assignment, briefing, seat, around, task, post);
        parts = wiring.parts;
    }

    public void open() {
        wiring.connect();
        parts.stream().flatMap(part -> part.node().readers()).forEach(reader -> {
            started.add(reader);
            reader.start();
        });
    }

    /** Does one short step, and returns the milliseconds to rest unless woken. */
    public long work() {
        boolean busy = false;
        for (PumpPart part : parts) {
            busy |= part.node().feed();
        }
        if (busy) {
            makeRoom();
        }
        long now = around.scheduler().nowMillis();
        if (now >= nextTick) {
            tick();
            obey(coordinator.apply(status(null)));
            nextTick = now
                    + (orders.storedRound() < Math.max(1, round)
                            ? STARTING_TICK_MILLIS
                            : Pipeline.tickMillis(around.settings()));
            return Worker.AGAIN;
        }
        return busy ? Worker.AGAIN : nextTick - now;
    }

    private void tick() {
        for (PumpPart part : parts) {
            part.node().checkSources();
            part.node().tick();
        }
        wiring.streams.values().forEach(NativeStream::update);
        wiring.junction.flush();
        makeRoom();
    }

    public void receive(byte[] parcel) {
        wiring.junction.receive(parcel);
        makeRoom();
    }

    /** Evicts state that has outgrown the heap, and asks for a checkpoint once much waits for one. */
    private void makeRoom() {
        long heap = 0;
        long unsaved = 0;
        long letters = 0;
        for (PumpPart part : parts) {
            part.putLettersAway();
            heap += part.node().heapBytes();
            unsaved += part.unsavedBytes();
            letters += part.unsavedLetterBytes();
        }
        if (around.heap().exceeded(wiring, heap)) {
            for (PumpPart part : parts) {
                part.node().statefulSteps().values().forEach(Stateful::prepareEviction);
                part.saveSteps();
                part.node().statefulSteps().values().forEach(Stateful::evict);
            }
        }
        if (!crowded && Checkpointer.crowds(unsaved * seat.workers(), letters, around.settings())) {
            crowded = true;
            obey(coordinator.apply(status(null)));
        }
    }

    public void beforeBarrier() {
        // The coordinator sends a barrier only once the round before it is stored.
        acknowledge(round);
        if (seat.stage() > 0) {
            passIdleInputs();
        }
        wiring.junction.beforeBarrier();
    }

    /** Feeders go first, so that the time reaches every step within this round. */
    private void passIdleInputs() {
        wiring.junction.settle();
        for (int i = parts.size() - 1; i >= 0; i--) {
            PumpNode pump = parts.get(i).node();
            if (pump.ready()) {
                pump.moveIdleInputs();
            }
            wiring.streams.values().forEach(NativeStream::update);
        }
    }

    /** Ends a round, and tells the coordinator of it. */
    public void atBarrier() {
        Map<MemberId, Status.Work> work = new HashMap<>();
        parts.forEach(part -> work.put(part.node().id(), part.seal()));
        crowded = false;
        Junction junction = wiring.junction;
        junction.afterBarrier();
        obey(coordinator.apply(status(new Status.Round(
                ++round, work, junction.closed(), junction.rowsReceived(), junction.bytesReceived()))));
        nextTick = Math.min(nextTick, around.scheduler().nowMillis() + STARTING_TICK_MILLIS);
    }

    private void obey(Orders next) {
        if (next.storedRound() > orders.storedRound() && next.storedRound() == round) {
            acknowledge(round);
            wiring.junction.closedAtBarrier(next.closed());
        }
        orders = next;
        parts.forEach(part -> part.allowFeeding(
                !crowded && next.feeding().contains(part.node().id())));
    }

    private void acknowledge(long stored) {
        if (stored > acknowledgedRound) {
            acknowledgedRound = stored;
            parts.forEach(part -> part.node().sources().forEach(SourceInput::checkpointStored));
        }
    }

    private Status status(Status.@Nullable Round ended) {
        Map<MemberId, Status.Standing> standings = new HashMap<>();
        parts.forEach(part -> standings.put(part.node().id(), part.standing()));
        return new Status(seat, process, orders.storedRound(), need(), standings, ended, null);
    }

    private Status.Need need() {
        Status.Need least = wiring.junction.needsBarrier() ? Status.Need.AT_THE_INTERVAL : Status.Need.NONE;
        return crowded
                ? Status.Need.NOW
                : parts.stream().map(PumpPart::need).reduce(least, BinaryOperator.maxBy(Comparator.naturalOrder()));
    }

    /** Tells the coordinator why it cannot go on, and returns that with no secret in it. */
    public String fail(Throwable cause) {
        Status.Failure failure = cause instanceof MemberFailure one
                ? new Status.Failure(one.trouble(), one.member(), one.lostSources())
                : new Status.Failure(Troubles.of(cause, Trouble.Reason.INTERNAL, around.mask()), null, Set.of());
        orders = coordinator.apply(
                new Status(seat, process, orders.storedRound(), Status.Need.NONE, Map.of(), null, failure));
        return failure.trouble().message();
    }

    /** Gives the sources a moment to acknowledge what is durable. */
    @Override
    public void close() {
        around.heap().leave(wiring);
        started.forEach(Reader::stop);
        boolean interrupted = Thread.interrupted();
        long began = around.scheduler().nowMillis();
        for (long waited = 0; waited <= CLOSING_MILLIS && !started.stream().allMatch(Reader::done); ) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(STARTING_TICK_MILLIS));
            interrupted |= Thread.interrupted();
            waited = around.scheduler().nowMillis() - began;
            for (Reader reader : started) {
                reader.interruptIfStuck(waited);
            }
        }
        around.volume().close();
        ChangeLog.discard(scratch);
        parts.forEach(PumpPart::close);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
