package io.pumphouse.engine.step;

import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Aggregates by window and keys, and gives a window's results once the watermark reaches its end. */
final class TumblingStep implements StatefulStep {
    private static final int EMPTY_WINDOW_BYTES = 300;

    private final StepPlan.TumblingAggregate plan;
    private final StateReader state;
    private final BadRows badRows;
    private final Receiver output;
    private final GroupKeys keys;
    private final Aggregates aggregates;
    private final WindowOutput results;
    private final NavigableMap<Long, Window> open = new TreeMap<>();
    /** Closed since the last checkpoint, and still stored. */
    private final List<Window> closed = new ArrayList<>();

    /** Every window that starts before this time is closed. */
    private long closedBefore = NO_TIME;

    private long storedClosedBefore;

    TumblingStep(StepPlan.TumblingAggregate plan, StateReader state, BadRows badRows, Receiver output) {
        this.plan = plan;
        this.state = state;
        this.badRows = badRows;
        this.output = output;
        keys = new GroupKeys(plan.keys());
        List<Column> columns = plan.columns();
        aggregates = new Aggregates(
                plan.aggregates(),
                plan.input().columns(),
                columns.subList(1 + plan.keys().size(), columns.size()));
        results = new WindowOutput(plan, aggregates, output);
        for (int keyGroup = 0; keyGroup < GroupKeys.KEY_GROUPS; keyGroup++) {
            restore(keyGroup);
        }
        storedClosedBefore = closedBefore;
        evict();
    }

    private void restore(int keyGroup) {
        byte[] time = state.get(WindowKeys.closedBefore(keyGroup));
        if (time != null) {
            closedBefore = Math.max(closedBefore, ByteBuffer.wrap(time).getLong());
        }
        state.scan(
                WindowKeys.openWindow(keyGroup, Long.MIN_VALUE),
                WindowKeys.openWindow(keyGroup, Long.MAX_VALUE),
                (key, nothing) -> windowOf(WindowKeys.start(key)).stored.set(keyGroup));
    }

    @Override
    public void accept(Batch batch) {
        Window window = null;
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            long time = batch.rowtimes()[row];
            if (time < closedBefore) {
                badRows.reject(
                        plan,
                        batch,
                        row,
                        DeadLetter.Cause.LATE,
                        "the row is late: its ROWTIME is " + instant(time) + ", and the windows before "
                                + instant(closedBefore) + " have closed; raise rowtime.lateness to wait longer");
            } else if (time > batch.horizon()) {
                badRows.reject(
                        plan,
                        batch,
                        row,
                        DeadLetter.Cause.TOO_FAR_AHEAD,
                        "ROWTIME " + instant(time)
                                + " is too far ahead of the clock; raise rowtime.maxAhead if it is right");
            } else {
                if (window == null || time < window.start || time >= window.end) {
                    window = windowOf(time);
                }
                int group = window.touch(keys.encode(batch.columns(), row), keys.bytes);
                String failure = aggregates.add(window.groups, group, batch.columns(), row);
                if (failure != null) {
                    badRows.reject(plan, batch, row, DeadLetter.Cause.EXPRESSION, failure);
                }
            }
        }
    }

    private Window windowOf(long time) {
        long start = plan.window().floor(time);
        Window window = open.get(start);
        if (window == null) {
            window = new Window(
                    start, plan.window().next(start), plan.aggregates().size(), state);
            open.put(start, window);
        }
        return window;
    }

    @Override
    public void advance(long watermark) {
        while (!open.isEmpty() && open.firstEntry().getValue().end <= watermark) {
            Window window = open.pollFirstEntry().getValue();
            window.emit(results);
            closedBefore = window.end;
            if (!window.stored.isEmpty()) {
                window.evict();
                closed.add(window);
            }
        }
        results.flush();
        // The end of the input closes the windows that have rows, and leaves later ones to a run that resumes.
        if (watermark > closedBefore && watermark != END_OF_TIME) {
            closedBefore = plan.window().floor(watermark);
        }
        output.advance(watermark);
    }

    @Override
    public void checkpoint(StateWriter writer) {
        closed.forEach(window -> window.delete(writer));
        closed.clear();
        open.values().forEach(window -> window.checkpoint(writer));
        if (closedBefore != storedClosedBefore) {
            byte[] time = ByteBuffer.allocate(Long.BYTES).putLong(closedBefore).array();
            for (int keyGroup = 0; keyGroup < GroupKeys.KEY_GROUPS; keyGroup++) {
                writer.put(WindowKeys.closedBefore(keyGroup), time);
            }
            storedClosedBefore = closedBefore;
        }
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

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
