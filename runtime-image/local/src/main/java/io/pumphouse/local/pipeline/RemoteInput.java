package io.pumphouse.local.pipeline;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.time.Timed;
import io.pumphouse.local.crew.Status;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pump's tasks, as the coordinator knows them. It stands in the place of the pump's sources and tables. */
final class RemoteInput implements Input {
    private final PumpNode pump;
    private final Path job;
    private final Map<byte[], byte @Nullable []> positions = new TreeMap<>(Arrays::compareUnsigned);

    /** Empty until every task has called. */
    private List<Status.Standing> standings = List.of();

    // As of the last round, so that time is never ahead of the rows that are here.
    private List<Status.Time> sources = List.of(new Status.Time(Receiver.NO_TIME, false, null));
    private List<Status.Time> outputs = List.of();
    private List<ChangeLog.Extent> journals = List.of();
    private List<ChangeLog.Extent> storedJournals = List.of();

    RemoteInput(PumpNode pump, Path job) {
        this.pump = pump;
        this.job = job;
    }

    PumpNode pump() {
        return pump;
    }

    void hear(List<Status> tasks) {
        standings = tasks.stream()
                .flatMap(task -> Stream.ofNullable(task.pumps().get(pump.id())))
                .toList();
    }

    /** Takes all that its tasks did in a round, but for the time of their output. */
    void take(List<Status> tasks) {
        hear(tasks);
        sources = timesOfSources();
        List<Status.Work> round = tasks.stream()
                .flatMap(task ->
                        Stream.ofNullable(requireNonNull(task.round()).pumps().get(pump.id())))
                .toList();
        MemberState state = pump.state();
        Map<String, MemberState.SourceState> read = new HashMap<>();
        for (Status.Work work : round) {
            Handover.take(job, work.handover(), pump, positions);
            state.rowsIn += work.rowsIn();
            state.rowsOut += work.rowsOut();
            state.skipped += work.skipped();
            work.sources().forEach((key, share) -> read.merge(key, share, RemoteInput::together));
            if (work.halted() != null) {
                pump.halt(work.halted());
            }
        }
        state.sources.putAll(read);
        outputs =
                round.stream().flatMap(work -> Stream.ofNullable(work.output())).toList();
        journals = round.stream()
                .map(Status.Work::journal)
                .filter(journal -> journal.length() > 0)
                .toList();
    }

    private static MemberState.SourceState together(MemberState.SourceState one, MemberState.SourceState other) {
        one.started &= other.started;
        one.passedUntil = Stream.of(one, other)
                .flatMap(share -> Stream.ofNullable(share.passedUntil))
                .max(Long::compare)
                .orElse(null);
        return one;
    }

    /** Once every pump's rows of the round are in. */
    void advanceOutput() {
        pump.outlet().advance(Timed.combined(outputs));
    }

    private List<Status.Time> timesOfSources() {
        return standings.stream()
                .flatMap(standing -> standing.sources().stream())
                .toList();
    }

    boolean tablesReady() {
        return !standings.isEmpty() && standings.stream().allMatch(Status.Standing::tablesReady);
    }

    @Override
    public void checkpoint(StateWriter changes) {
        positions.forEach((split, position) -> {
            if (position == null) {
                changes.delete(split);
            } else {
                changes.put(split, position);
            }
        });
        positions.clear();
        if (!journals.equals(storedJournals)) {
            pump.around().volume().loans().record(pump.id(), job, journals, changes);
        }
    }

    @Override
    public void checkpointStored() {
        Set<String> kept = journals.stream().map(ChangeLog.Extent::name).collect(Collectors.toSet());
        storedJournals.stream()
                .filter(old -> !kept.contains(old.name()))
                .forEach(old -> ChangeLog.discard(job.resolve(old.name())));
        storedJournals = journals;
    }

    @Override
    public boolean exhausted() {
        return watermark() == Receiver.END_OF_TIME;
    }

    @Override
    public void follow(long watermark) {
        // Its tasks see to that.
    }

    @Override
    public @Nullable Trouble trouble() {
        return standings.stream()
                .flatMap(standing -> Stream.ofNullable(standing.trouble()))
                .findFirst()
                .orElse(null);
    }

    @Override
    public @Nullable Long lagMillis() {
        return Lag.worst(standings.stream().<@Nullable Long>map(Status.Standing::lagMillis));
    }

    @Override
    public @Nullable Delivery delivery() {
        return tablesReady() && standings.stream().allMatch(standing -> standing.delivery() != null)
                ? standings.stream()
                        .map(standing -> requireNonNull(standing.delivery()))
                        .reduce(Delivery.EXACTLY_ONCE, Delivery::weakest)
                : null;
    }

    @Override
    public long watermark() {
        return sources.isEmpty() ? Receiver.END_OF_TIME : Timed.combined(sources);
    }

    @Override
    public boolean idle() {
        return Timed.idle(sources);
    }

    @Override
    public @Nullable String heldBy() {
        List<Status.Time> now = timesOfSources();
        Timed slowest = Timed.slowest(now);
        return slowest != null && slowest.watermark() != Receiver.END_OF_TIME
                ? slowest.heldBy()
                : now.stream()
                        .flatMap(source -> Stream.ofNullable(source.heldBy()))
                        .findFirst()
                        .orElse(null);
    }
}
