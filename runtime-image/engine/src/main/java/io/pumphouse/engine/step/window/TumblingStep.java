package io.pumphouse.engine.step.window;

import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.KeysAhead;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.engine.step.aggregate.Aggregates;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Aggregates by window and keys, and gives a window's results once the watermark reaches its end. */
public final class TumblingStep implements StatefulStep, Merging {
    private static final int EMPTY_WINDOW_BYTES = 300;

    private final StepPlan.TumblingAggregate plan;
    private final StateReader state;
    private final BadRows badRows;
    private final Receiver output;
    private final Boundaries boundaries;
    private final KeysAhead keys;
    private final Aggregates aggregates;
    private final WindowOutput results;
    private final ClosedTime closedBefore;
    private final NavigableMap<Long, Window> open = new TreeMap<>();
    /** Closed since the last checkpoint, and still stored. */
    private final List<Window> closed = new ArrayList<>();

    public TumblingStep(
            StepPlan.TumblingAggregate plan,
            StateReader state,
            BadRows badRows,
            FunctionContext functions,
            Receiver output) {
        this.plan = plan;
        this.state = state;
        this.badRows = badRows;
        this.output = output;
        boundaries = Boundaries.of(plan.window(), functions);
        keys = new KeysAhead(plan.keys());
        aggregates = new Aggregates(plan.aggregates(), plan.input().columns(), plan.columns(), false);
        results = new WindowOutput(plan, aggregates, badRows, output);
        closedBefore = new ClosedTime(plan, state, badRows);
        for (int keyGroup = 0; keyGroup < GroupKeys.KEY_GROUPS; keyGroup++) {
            restore(keyGroup);
        }
        evict();
    }

    private void restore(int keyGroup) {
        state.scan(
                WindowKeys.openWindow(keyGroup, Long.MIN_VALUE),
                WindowKeys.openWindow(keyGroup, Long.MAX_VALUE),
                (key, nothing) -> windowOf(WindowKeys.start(key)).stored.set(keyGroup));
    }

    @Override
    public void accept(Batch batch) {
        for (int from = 0; from < batch.count(); from += keys.count()) {
            keys.encode(batch, from);
            accept(batch, from);
        }
    }

    private void accept(Batch batch, int from) {
        Window window = null;
        for (int i = 0; i < keys.count(); i++) {
            int row = batch.rows()[from + i];
            if (!closedBefore.admits(batch, row)) {
                continue;
            }
            long time = batch.rowtimes()[row];
            if (window == null) {
                window = windowOf(time);
                window.groups.warm(keys);
            } else if (time < window.start || time >= window.end) {
                window = windowOf(time);
            }
            int group = window.touch(keys.hash(i), keys.key(i));
            String failure = aggregates.add(window.groups, window.groups.firstSlot(group), batch.columns(), row);
            if (failure != null) {
                badRows.reject(plan, batch, row, DeadLetter.Cause.EXPRESSION, failure);
            }
        }
    }

    @Override
    public int merge(ByteBuffer partial) {
        return Combiner.read(partial, aggregates.width(), (start, hash, key, slots) -> {
            Window window = windowOf(start);
            int group = window.touch(hash, key);
            aggregates.merge(window.groups, window.groups.firstSlot(group), slots, 0);
        });
    }

    @Override
    public long closedBefore() {
        return closedBefore.time();
    }

    private Window windowOf(long time) {
        Map.Entry<Long, Window> earlier = open.floorEntry(time);
        if (earlier != null && time < earlier.getValue().end) {
            return earlier.getValue();
        }
        Boundaries.Span span = boundaries.around(time);
        Window window = new Window(span.start(), span.end(), aggregates.width(), state);
        open.put(window.start, window);
        return window;
    }

    @Override
    public void advance(long watermark) {
        while (!open.isEmpty() && open.firstEntry().getValue().end <= watermark) {
            Window window = open.pollFirstEntry().getValue();
            results.window(window.start, plan.window().includesEnd() ? window.end - 1 : window.end);
            window.emit(results);
            closedBefore.raise(window.end);
            if (!window.stored.isEmpty()) {
                window.evict();
                closed.add(window);
            }
        }
        results.flush();
        // The end of the input closes the windows that have rows, and leaves later ones to a run that resumes.
        if (watermark > closedBefore.time() && watermark != END_OF_TIME) {
            closedBefore.raise(boundaries.around(watermark).start());
        }
        output.advance(watermark);
    }

    @Override
    public void checkpoint(StateWriter writer) {
        closed.forEach(window -> window.delete(writer));
        closed.clear();
        open.values().forEach(window -> window.checkpoint(writer));
        closedBefore.checkpoint(writer);
    }

    @Override
    public long heapBytes() {
        return open.values().stream()
                .mapToLong(window -> EMPTY_WINDOW_BYTES + window.groups.heapBytes())
                .sum();
    }

    @Override
    public void evict() {
        open.values().forEach(Window::evict);
    }
}
