package io.pumphouse.local.pipeline;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.engine.step.Pausing;
import io.pumphouse.engine.step.Query;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.engine.time.Timed;
import io.pumphouse.local.source.SourceWorker;
import io.pumphouse.local.spool.RowSpool;
import io.pumphouse.local.store.KeySpace;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.local.work.Reader;
import io.pumphouse.local.work.Task;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.WindowJoin;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.batch.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Pump: its inputs, its query and its outlet. */
final class PumpNode extends Node {
    /** How far a source may get ahead of another that it is joined to, since the join holds all that lies between. */
    private static final long LONGEST_LEAD_MICROS = 60_000_000;

    private final PumpPlan plan;
    private final List<Input> inputs = new ArrayList<>();
    private final List<SourceInput> sources = new ArrayList<>();

    private final List<RowSpool> spools = new ArrayList<>();
    private final PumpTables tables;
    private final Startup startup;
    private final Outlet outlet;
    private final Query query;
    private final List<Pausing> pausing;
    private final Entrance entrance;
    private final boolean stateful;
    private final boolean joinsStreams;
    private long stepMillis;
    private boolean moved;
    private long storedWatermark = Receiver.NO_TIME;

    PumpNode(
            PumpPlan plan,
            MemberState state,
            @Nullable Trouble held,
            Placement placement,
            Surroundings around,
            Task pipeline) {
        super(plan, state, held, around);
        this.plan = plan;
        stateful = !StateFit.shapes(plan).isEmpty();
        outlet = placement.outlet(this);
        outbox().ifPresent(outbox -> spools.add(outbox.spool()));
        joinsStreams = plan.query().tree().anyMatch(WindowJoin.class::isInstance);
        tables = new PumpTables(this, pipeline);
        startup = new Startup(this, pipeline);
        query = active() ? assemble(placement) : new Query();
        pausing = query.statefulSteps().values().stream()
                .filter(Pausing.class::isInstance)
                .map(Pausing.class::cast)
                .toList();
        pausing.forEach(step -> step.pauseAbove(around.heap().totalBytes()));
        entrance = new Entrance(this, query);
        Stream.concat(tables.waiting(), startup.waiting()).forEach(rows -> spools.add(rows.spool));
        Map<String, SourceReading> readings = active() ? StateFit.readings(plan, around) : Map.of();
        inputs.addAll(placement.inputs(this, readings));
        for (Input input : inputs) {
            if (input instanceof SourceInput source) {
                sources.add(source);
            } else if (input instanceof Inbox inbox) {
                spools.add(inbox.spool());
            }
        }
        if (active()) {
            state.sources.keySet().retainAll(readings.keySet());
            state.shapes = StateFit.shapes(plan);
            state.inboxes
                    .keySet()
                    .retainAll(plan.nativeInputs().stream()
                            .map(QualifiedName::toString)
                            .toList());
            state.waiting
                    .keySet()
                    .retainAll(WaitingRows.planned(plan, around.plugins()).keySet());
            state.fresh = false;
        }
    }

    private Query assemble(Placement placement) {
        Receiver counted = new Receiver() {
            @Override
            public void accept(Batch batch) {
                state().rowsOut += batch.count();
                moved = true;
                emit(batch);
            }

            @Override
            public void advance(long watermark) {
                outlet.advance(watermark);
            }
        };
        QueryContext context = new QueryContext(
                step -> stateOf(step.id()).reader(around().volume().store()),
                step -> placement.headroom(this, step.id()),
                letters(),
                around().scheduler()::clockMicros,
                around().scheduler().clockMicros(),
                tables::whole,
                call -> around().jars().function(call, around().confinement().base()));
        return placement.query(this, context, counted);
    }

    /** Gives its outlet rows that its query has made, here or on a worker. */
    void emit(Batch batch) {
        around().taps().offer(id(), plan.output(), batch);
        outlet.accept(batch);
    }

    static Stream<StepPlan.Scan> scans(PumpPlan plan, StreamPlan stream) {
        return plan.query()
                .tree()
                .filter(StepPlan.Scan.class::isInstance)
                .map(StepPlan.Scan.class::cast)
                .filter(scan -> scan.stream().equals(stream.name()));
    }

    KeySpace stateOf(String step) {
        return KeySpace.steps(id()).within(step);
    }

    PumpPlan plan() {
        return plan;
    }

    Outlet outlet() {
        return outlet;
    }

    List<SourceInput> sources() {
        return sources;
    }

    Entrance entrance() {
        return entrance;
    }

    PumpTables tables() {
        return tables;
    }

    Startup startup() {
        return startup;
    }

    boolean tablesReady() {
        return tables.loaded() && startup.executed();
    }

    Stream<SourceWorker> sourceWorkers() {
        return sources.stream().filter(SourceInput::readsHere).flatMap(source -> source.feed(SourceWorker.class));
    }

    Stream<Reader> readers() {
        return Stream.concat(Stream.concat(sourceWorkers(), startup.workers()), tables.readers());
    }

    /** Something has changed that the next checkpoint must store. */
    void moved() {
        moved = true;
    }

    /** By step id. */
    Map<String, Stateful> statefulSteps() {
        return query.statefulSteps();
    }

    long heapBytes() {
        long bytes = 0;
        for (Stateful step : query.statefulSteps().values()) {
            bytes += step.heapBytes();
        }
        return bytes;
    }

    /** Whether rows were spooled for it that it has yet to take. */
    boolean hasBacklog() {
        return state().inboxes.values().stream().anyMatch(inbox -> inbox.start < inbox.end);
    }

    @Nullable
    Trouble inputTrouble() {
        return Stream.concat(
                        inputs.stream().flatMap(input -> Stream.ofNullable(input.trouble())),
                        Stream.concat(startup.troubles(), tables.troubles()))
                .findFirst()
                .orElse(null);
    }

    /** It can take rows, if its outlet can. */
    boolean ready() {
        return canJoin() && !tables.crowded();
    }

    /** Rows wait for a database, and nothing is known to keep them from going on. */
    boolean awaitsAnswers() {
        return tables.holdsRows() && canJoin() && blockage() == null && inputTrouble() == null;
    }

    private boolean canJoin() {
        return active() && letters().full() == null && tablesReady();
    }

    @Nullable
    Trouble blockage() {
        return outlet.blockage();
    }

    /** Takes one waiting piece from each input; false if there was none, or it must wait. */
    boolean feed() {
        long began = around().scheduler().nowMillis();
        boolean fed = active() && !ended() && tables.load();
        fed |= tables.holdsRows() && canJoin() && blockage() == null && tables.feed();
        Pausing paused = paused();
        if (paused != null && ready() && blockage() == null) {
            paused.resume();
            moved = true;
            fed = true;
        } else if (ready() && blockage() == null) {
            for (Input input : inputs) {
                fed |= active() && !leads(input) && input.feed();
            }
        }
        stepMillis += fed ? around().scheduler().nowMillis() - began : 0;
        return fed;
    }

    /** The paused step that is nearest the outlet, which must catch up before it is given more; or null. */
    private @Nullable Pausing paused() {
        for (Pausing step : pausing) {
            if (step.paused()) {
                return step;
            }
        }
        return null;
    }

    long stepMillis() {
        return stepMillis;
    }

    /** It waits only for an input that has, or may have, rows to catch up with. */
    private boolean leads(Input input) {
        Timed slowest = joinsStreams && input instanceof SourceInput ? Timed.slowest(inputs) : null;
        return slowest instanceof Input other
                && input.watermark() != Receiver.NO_TIME
                && input.watermark() - LONGEST_LEAD_MICROS > other.watermark()
                && !Objects.equals(other.lagMillis(), 0L);
    }

    boolean waitsOnlyForRows() {
        return !active() || (ready() && blockage() == null && sources.stream().noneMatch(SourceInput::followsClock));
    }

    void checkSources() {
        sources.forEach(SourceInput::checkPlace);
    }

    /** Lets time pass. That may close windows, so it waits for room as rows do. */
    void tick() {
        if (!ready() || !startup.finished() || blockage() != null) {
            return;
        }
        sources.forEach(SourceInput::tick);
        moveIdleInputs();
    }

    /** Takes them as far as the slowest of the others. */
    void moveIdleInputs() {
        Timed slowest = Timed.slowest(inputs);
        if (slowest != null && slowest.watermark() != Receiver.END_OF_TIME) {
            inputs.stream().filter(Input::idle).forEach(input -> input.follow(slowest.watermark()));
        }
    }

    @Override
    boolean replay(BadRow letter) {
        return switch (letter.door()) {
            case STREAM ->
                inputs.stream()
                        .anyMatch(input -> input instanceof StreamInput stream && entrance.replayAt(stream, letter));
            case STEP -> entrance.replayAtStep(letter.entry(), requireNonNull(letter.row()));
            case SINK -> outlet instanceof Outbox outbox && outbox.replay(letter);
            case NONE -> false;
        };
    }

    @Override
    boolean urgent() {
        return sources.stream().anyMatch(SourceInput::justStarted) || super.urgent();
    }

    @Override
    boolean changed() {
        return moved || sources.stream().anyMatch(SourceInput::changed) || super.changed();
    }

    @Override
    void checkpoint(StateWriter changes) {
        checkpointInputs(changes);
        query.statefulSteps().forEach((id, step) -> step.checkpoint(stateOf(id).writer(changes)));
        super.checkpoint(changes);
    }

    void checkpointInputs(StateWriter changes) {
        inputs.forEach(input -> input.checkpoint(changes));
        moved = false;
    }

    @Override
    void checkpointStored() {
        storedWatermark = inputWatermark();
        inputs.forEach(Input::checkpointStored);
        tables.waiting().forEach(rows -> rows.spool.release(rows.state.start));
        startup.release();
        super.checkpointStored();
    }

    long inputWatermark() {
        return Timed.combined(inputs);
    }

    /** As of the last checkpoint, so that a clock-driven one does not make a quiet pump look busy. */
    long storedWatermark() {
        return storedWatermark;
    }

    boolean timeMatters() {
        return stateful || outlet.timeMatters();
    }

    /** One that does not run is not idle: its rows would be late when it ran again. */
    boolean idle() {
        return active() && Timed.idle(inputs) && !holdsRows();
    }

    private boolean holdsRows() {
        return tables.holdsRows() || !startup.finished() || paused() != null;
    }

    @Nullable
    String heldBy() {
        if (!active()) {
            return id() + ", which is not running";
        }
        Timed slowest = Timed.slowest(inputs);
        return (slowest == null ? inputs.get(0) : slowest).heldBy();
    }

    @Override
    boolean exhausted() {
        return active() && inputs.stream().allMatch(Input::exhausted) && !holdsRows();
    }

    @Override
    Optional<Outbox> outbox() {
        return outlet instanceof Outbox outbox ? Optional.of(outbox) : Optional.empty();
    }

    @Override
    List<RowSpool> spools() {
        return spools;
    }

    @Override
    @Nullable
    Long inputLag() {
        Long lag = Lag.worst(inputs.stream().<@Nullable Long>map(Input::lagMillis));
        return Lag.plusWait(
                lag,
                tables.waiting()
                        .filter(rows -> rows.bytes() > 0)
                        .map(rows -> rows.spool)
                        .findFirst()
                        .orElse(null),
                around());
    }

    @Override
    @Nullable
    Delivery inputDelivery() {
        return tables.opened() && startup.executed() ? Input.weakest(inputs) : null;
    }
}
