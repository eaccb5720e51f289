package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.aggregate.Aggregates;
import io.pumphouse.engine.step.aggregate.Slots;
import io.pumphouse.engine.step.aggregate.Varints;
import io.pumphouse.model.plan.HoppingAggregate;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * HOP. Time is cut into panes wherever a window starts or ends. A row is added to one pane, and closed panes slide
 * through a {@link Frame}, so neither a row nor a result costs more when windows overlap more.
 */
public final class HoppingStep extends KeyedWindowStep<HoppingStep.Panes> implements Merging {
    private final long period;
    private final long length;

    public HoppingStep(HoppingAggregate plan, StateReader state, BadRows badRows, Receiver output) {
        super(plan, plan.length(), aggregates -> new Panes(aggregates, plan.length()), state, badRows, output);
        period = plan.period();
        length = plan.length();
    }

    @Override
    void take(Batch batch, int row) {
        long time = batch.rowtimes()[row];

        Keyed<Panes> key = table.find(batch.columns(), row);
        Slots pane = key.state.pane(paneStart(time, period, length));
        long before = pane.heapBytes();
        aggregate(pane, batch, row);
        key.state.openBytes += pane.heapBytes() - before;
        table.keep(key, Math.min(key.deadline, latestEnd(time) + period));
    }

    @Override
    public int merge(ByteBuffer partial) {
        return Combiner.read(partial, aggregates.width(), (start, hash, keys, slots) -> {
            Keyed<Panes> key = table.find(hash, keys);
            Slots pane = key.state.pane(start);
            long before = pane.heapBytes();
            aggregates.merge(pane, 0, slots, 0);
            key.state.openBytes += pane.heapBytes() - before;
            table.keep(key, Math.min(key.deadline, latestEnd(start) + period));
        });
    }

    @Override
    public long closedBefore() {
        return closedBefore.time();
    }

    static Boundaries panes(HoppingAggregate plan) {
        long period = plan.period();
        return time -> new Boundaries.Span(
                paneStart(time, period, plan.length()),
                period + Math.min(latestEnd(time, period, 0), latestEnd(time, period, plan.length())));
    }

    /** Windows start where those with no length would end. */
    private static long paneStart(long time, long period, long length) {
        return Math.max(latestEnd(time, period, 0), latestEnd(time, period, length));
    }

    @Override
    void close(Keyed<Panes> key) {
        Panes panes = key.state;
        long end = key.deadline;
        while (!panes.open.isEmpty() && panes.open.firstKey() < end) {
            Map.Entry<Long, Slots> pane = panes.open.pollFirstEntry();
            panes.openBytes -= pane.getValue().heapBytes();
            aggregates.merge(panes.closed, panes.closed.append(pane.getKey()), pane.getValue(), 0);
        }
        panes.closed.slideTo(end - 1);
        results.window(end - length, end);
        results.add(key.key, panes.closed);
        if (panes.closed.reaches(end + period - length)) {
            table.keep(key, end + period);
        } else if (!panes.open.isEmpty()) {
            table.keep(key, latestEnd(panes.open.firstKey()) + period);
        } else {
            table.drop(key);
        }
    }

    @Override
    long lateBefore(long watermark) {
        return latestEnd(watermark);
    }

    /** The last end of a window at or before this time. */
    private long latestEnd(long time) {
        return latestEnd(time, period, length);
    }

    private static long latestEnd(long time, long period, long length) {
        return time - Math.floorMod(time - length, period);
    }

    /** One key's panes, by their starts. */
    static final class Panes implements KeyState {
        private final NavigableMap<Long, Slots> open = new TreeMap<>();
        private final Frame closed;
        private final int width;
        private long openBytes;

        Panes(Aggregates aggregates, long length) {
            closed = new Frame(aggregates, length);
            width = aggregates.width();
        }

        Slots pane(long start) {
            Slots pane = open.get(start);
            if (pane == null) {
                pane = new Slots(width);
                open.put(start, pane);
                openBytes += pane.heapBytes();
            }
            return pane;
        }

        @Override
        public void save(ByteOutput header, Chunks.Writer chunks) {
            closed.save(header, chunks);
            open.forEach((start, pane) -> {
                Varints.write(start, header);
                pane.write(0, width, header);
            });
        }

        @Override
        public void restore(ByteBuffer header, Chunks.Reader chunks) {
            closed.restore(header, chunks);
            while (header.hasRemaining()) {
                pane(Varints.read(header)).read(0, width, header);
            }
            openBytes = open.values().stream().mapToLong(Slots::heapBytes).sum();
        }

        @Override
        public void clear() {
            open.clear();
            openBytes = 0;
            closed.clear();
        }

        @Override
        public long heapBytes() {
            return closed.heapBytes() + openBytes + 64L * (1 + open.size());
        }
    }
}
