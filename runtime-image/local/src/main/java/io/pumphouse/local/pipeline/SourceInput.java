package io.pumphouse.local.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.time.SourceTime;
import io.pumphouse.engine.time.SplitClocks;
import io.pumphouse.local.source.SourceEvent;
import io.pumphouse.local.source.SourceFeed;
import io.pumphouse.local.source.SourceWorker;
import io.pumphouse.local.store.KeySpace;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.local.store.StateStore;
import io.pumphouse.local.work.Task;
import io.pumphouse.model.Json;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.SourceOutput.SplitState;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.RowBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pump's reading of a foreign stream. Its positions move only as rows pass into the pump. */
final class SourceInput implements StreamInput {
    /**
     * What a checkpoint holds of a split.
     *
     * @param rowsTaken how many rows beyond the position the pump took before it stopped at a bad one
     */
    record StoredSplit(String position, long newestRowtime, int rowsTaken) {}

    private final PumpNode pump;
    private final SourceReading reading;
    private final String key;
    private final MemberState.SourceState state;
    private final KeySpace stored;
    private final SourceTime time;
    private final SourceFeed feed;

    private final Map<String, String> positions = new LinkedHashMap<>();
    private final Map<String, Integer> rowsTaken = new HashMap<>();

    /** The splits that have changed, or gone, since the last checkpoint. */
    private final Set<String> moved = new HashSet<>();

    /** The positions that the last checkpoint changed. */
    private Map<String, String> unacknowledged = Map.of();

    private boolean changed;
    private boolean justStarted;

    SourceInput(PumpNode pump, SourceReading reading, String key, Task pipeline) {
        this.pump = pump;
        this.reading = reading;
        this.key = key;
        StreamPlan stream = reading.stream();
        Surroundings around = pump.around();
        state = pump.state().sources.computeIfAbsent(key, absent -> new MemberState.SourceState());
        stored = KeySpace.positions(pump.id()).within(key);
        time = new SourceTime(stream, pump.plan().untilMicros(), pump.timeMatters(), new Entry(), this::rejectUntimed);
        if (reading.isDivided()) {
            time.splits().share();
        }
        stored.forEach(around.volume().store(), (split, json) -> {
            StoredSplit kept = Json.read(json, StoredSplit.class);
            positions.put(split, kept.position);
            if (kept.rowsTaken > 0) {
                rowsTaken.put(split, kept.rowsTaken);
            }
            time.splits().add(split, kept.newestRowtime);
        });
        feed = reading.isReadOnce()
                ? new IntakeReader(pump, reading, state, positions.keySet(), this::exhausted)
                : new SourceWorker(
                                pump.id() + " from " + stream.name().name(),
                                stream.columns(),
                                reading::open,
                                positions,
                                !state.started,
                                around.scheduler(),
                                around.mask(),
                                pipeline)
                        .within(around.heap()::queueBytes);
    }

    private final class Entry implements Receiver {
        @Override
        public void accept(Batch batch) {
            pump.entrance().enter(arrival(batch));
        }

        @Override
        public void advance(long watermark) {
            pump.entrance().advance(stream(), watermark);
        }
    }

    private Arrival arrival(Batch batch) {
        return new Arrival(stream(), reading.used(), batch);
    }

    @Override
    public boolean feed() {
        return !exhausted() && feed.next(this::handle);
    }

    private void handle(SourceEvent event) {
        SplitClocks splits = time.splits();
        if (event instanceof SourceEvent.Rows rows) {
            accept(rows);
        } else if (event instanceof SourceEvent.Listened listened) {
            splits.listened(listened.totalMillis());
        } else if (event instanceof SourceEvent.Reported reported) {
            report(reported.split(), reported.state());
        } else if (event instanceof SourceEvent.Found found) {
            found.positions().keySet().forEach(split -> splits.add(split, Receiver.NO_TIME));
            positions.putAll(found.positions());
            moved.addAll(found.positions().keySet());
            justStarted |= !state.started;
            state.started = true;
            changed = true;
        } else if (event instanceof SourceEvent.Disconnected) {
            splits.disconnected();

        } else {
            time.end();
        }
    }

    private void accept(SourceEvent.Rows event) {
        RowBuffer rows = event.rows();
        String split = event.split();
        moved.add(split);
        changed = true;
        int taken = rowsTaken.getOrDefault(split, 0);
        StoppedAtRow stop = keepRejected(rows, taken);
        int end = stop == null ? rows.size() : stop.row;
        try {
            if (taken < end) {
                time.accept(split, rows, taken, end, now());
            }
        } catch (StoppedAtRow earlier) {
            stop = earlier;
        }
        if (stop != null) {
            rowsTaken.put(split, stop.row);
            pump.halt(stop.trouble);
            return;
        }
        rowsTaken.computeIfPresent(split, (name, ahead) -> ahead > end ? ahead - end : null);
        pump.state().skipped += rows.skipped();
        positions.put(split, event.position());
        report(split, event.state());
    }

    /** Makes dead letters of the records that gave no row, or says where the pump must stop instead. */
    private @Nullable StoppedAtRow keepRejected(RowBuffer rows, int taken) {
        for (RowBuffer.Rejected rejected : rows.rejected()) {
            try {
                if (rejected.rowsBefore() >= taken) {
                    pump.letters().unparsable(stream(), rejected.origin(), rejected.message(), rejected.whole());
                }
            } catch (MemberFailure stop) {
                return new StoppedAtRow(rejected.rowsBefore(), false, stop.trouble());
            }
        }
        return null;
    }

    private void rejectUntimed(Batch batch, int row, String message) {
        try {
            pump.letters().reject(arrival(batch), row, DeadLetter.Cause.UNPARSABLE, message, null);
        } catch (MemberFailure stop) {
            throw new StoppedAtRow(row, false, stop.trouble());
        }
    }

    private void report(String split, SplitState splitState) {
        time.splits().report(split, splitState);
        if (splitState == SplitState.GONE) {
            positions.remove(split);
            rowsTaken.remove(split);
            moved.add(split);
            changed = true;
        }
    }

    /** Throws if the source has lost its place. */
    void checkPlace() {
        Trouble trouble = feed.trouble();
        if (!exhausted() && trouble != null && trouble.reason() == Trouble.Reason.STATE_LOST) {
            throw MemberFailure.ofSources(pump.id(), trouble, Set.of(key));
        }
    }

    /** Some step waits for a watermark that the clock moves. */
    boolean followsClock() {
        return time.followsClock();
    }

    void tick() {
        if (!exhausted()) {
            time.splits().releaseIdle();
            time.update(now());
            feed.pause(time.pauseFarAhead());
        }
    }

    @Override
    public boolean replay(BadRow letter) {
        RowBuffer rows = reading.reread(letter).orElse(null);
        if (rows == null || rows.size() == 0) {
            return false;
        }
        for (RowBuffer.Rejected part : rows.rejected()) {
            pump.letters().unparsable(stream(), part.origin().at(letter.origin()), part.message(), part.whole());
        }
        time.inject(
                rows,
                row -> rows.of(row).map(origin -> origin.at(letter.origin())),
                pump.around().scheduler().clockMicros());
        return true;
    }

    /** Its first positions are not stored yet. After a crash, "latest" would mean a later place. */
    boolean justStarted() {
        return justStarted;
    }

    boolean changed() {
        return changed;
    }

    @Override
    public void checkpoint(StateWriter changes) {
        if (time.passedUntil()) {
            state.passedUntil = pump.plan().untilMicros();
        }
        moved.forEach(split -> {
            String position = positions.get(split);
            byte[] name = stored.key(split.getBytes(UTF_8));
            if (position == null) {
                changes.delete(name);
            } else {
                changes.put(
                        name,
                        Json.write(new StoredSplit(
                                position, time.splits().newest(split), rowsTaken.getOrDefault(split, 0))));
            }
        });
        unacknowledged =
                moved.stream().filter(positions::containsKey).collect(Collectors.toMap(split -> split, positions::get));
        moved.clear();
        changed = false;
        justStarted = false;
    }

    @Override
    public void checkpointStored() {
        feed.durable(unacknowledged);
    }

    /** In a new epoch, forgets how far each split had got in event time. */
    static void forgetTime(KeySpace stored, StateStore store, StateWriter changes) {
        stored.forEach(store, (split, json) -> {
            StoredSplit kept = Json.read(json, StoredSplit.class);
            changes.put(
                    stored.key(split.getBytes(UTF_8)),
                    Json.write(new StoredSplit(kept.position, Receiver.NO_TIME, kept.rowsTaken)));
        });
    }

    /** False if another worker reads all of the source. */
    boolean readsHere() {
        return reading.readsAny();
    }

    /** Ends an input that is not read here, so that it holds nothing back. */
    void leave() {
        time.end();
    }

    String key() {
        return key;
    }

    MemberState.SourceState state() {
        return state;
    }

    @Override
    public @Nullable Trouble trouble() {
        return exhausted() ? null : feed.trouble();
    }

    long readingMillis() {
        return feed.readingMillis();
    }

    private long now() {
        return feed.arrivalMicros();
    }

    /** Its own worker or an intake's reader, if it has one of that kind. */
    <T extends SourceFeed> Stream<T> feed(Class<T> kind) {
        return Stream.of(feed).filter(kind::isInstance).map(kind::cast);
    }

    @Override
    public StreamPlan stream() {
        return reading.stream();
    }

    @Override
    public boolean exhausted() {
        return time.watermark() == Receiver.END_OF_TIME;
    }

    @Override
    public void follow(long watermark) {
        time.advance(watermark);
    }

    @Override
    public long watermark() {
        return time.watermark();
    }

    @Override
    public boolean idle() {
        return time.idle();
    }

    @Override
    public @Nullable String heldBy() {
        return time.heldBy();
    }

    @Override
    public @Nullable Long lagMillis() {
        return exhausted() ? Long.valueOf(0) : feed.lagMillis();
    }

    @Override
    public @Nullable Delivery delivery() {
        return feed.delivery();
    }
}
