package io.pumphouse.engine.time;

import static io.pumphouse.engine.step.Receiver.END_OF_TIME;
import static io.pumphouse.engine.step.Receiver.NO_TIME;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives one source's rows their ROWTIME, and sends them on with the watermark. */
public final class SourceTime implements Timed {
    /** Takes a row that has no ROWTIME. */
    public interface Untimed {
        void reject(Batch batch, int row, String message);
    }

    private final StreamPlan stream;
    private final int column;
    private final long lateness;
    private final long until;
    private final boolean timeMatters;
    private final SplitClocks splits;
    private final Receiver output;
    private final Untimed untimed;

    private long[] stamps = new long[0];
    private int[] selected = new int[0];
    private long watermark = NO_TIME;
    private boolean passedUntil;

    /**
     * Starts with no splits.
     *
     * @param timeMatters some step downstream waits for the watermark
     */
    public SourceTime(StreamPlan stream, @Nullable Long until, boolean timeMatters, Receiver output, Untimed untimed) {
        this.stream = stream;
        this.column = rowtimeColumn(stream);
        this.lateness = stream.rowtime().latenessMillis() * 1000;
        this.until = until == null ? Long.MAX_VALUE : until;
        this.timeMatters = timeMatters;
        this.splits = new SplitClocks(stream.rowtime().idleAfterMillis());
        this.output = output;
        this.untimed = untimed;
    }

    /** The place of the column that gives ROWTIME, or -1 for the time of arrival. */
    public static int rowtimeColumn(StreamPlan stream) {
        String name = stream.rowtime().column();
        return name == null ? -1 : Column.indexOf(stream.columns(), name);
    }

    public SplitClocks splits() {
        return splits;
    }

    /** Sends on some of the rows that a split gave: from {@code from} up to but not including {@code to}. */
    public void accept(String split, RowBuffer rows, int from, int to, long now) {
        long newest =
                send(stamp(rows.columns, to, rows, now), from, splits.newest(split), splits.slowestBesides(split));
        splits.read(split, newest);
        update(now);
    }

    /** Sends on rows that belong to no split, such as replayed ones. They do not move time. */
    public void inject(RowBuffer rows, Origins origins, long now) {
        send(stamp(rows.columns, rows.size(), origins, now), 0, NO_TIME, NO_TIME);
    }

    private Batch stamp(Vector[] columns, int count, Origins origins, long now) {
        if (stamps.length < count) {
            stamps = new long[2 * count];
            selected = new int[2 * count];
        }
        long[] rowtimes = stamps;
        if (column < 0) {
            Arrays.fill(stamps, 0, count, Math.max(now, watermark));
        } else if (columns[column].type.isNanoTimestamp()) {
            long[] nanos = ((LongVector) columns[column]).values;
            for (int row = 0; row < count; row++) {
                stamps[row] = Math.floorDiv(nanos[row], 1000);
            }
        } else {
            rowtimes = ((LongVector) columns[column]).values;
        }
        long horizon = column < 0 ? Long.MAX_VALUE : now + stream.rowtime().maxAheadMillis() * 1000;
        return new Batch(columns, rowtimes, Batch.firstRows(count), count, horizon, origins);
    }

    /**
     * A row that is behind the watermark of the rows before it gets that watermark first. Whether a row is late then
     * depends on the data alone, and not on where batches happen to be cut.
     */
    private long send(Batch batch, int from, long newestBefore, long others) {
        long[] rowtimes = batch.rowtimes();
        boolean[] nulls = column < 0 ? null : batch.columns()[column].nulls;
        long newest = newestBefore;
        int count = 0;
        for (int row = from; row < batch.count(); row++) {
            if (nulls != null && nulls[row]) {
                flush(batch, count);
                count = 0;
                untimed.reject(batch, row, stream.rowtime().column() + " is NULL, but it gives the row its ROWTIME");
                continue;
            }
            long time = rowtimes[row];
            if (time >= newest) {
                newest = time <= batch.horizon() ? time : newest;
            } else if (timeMatters && time < newest - lateness) {
                long reached = lessLateness(Math.min(newest, others));
                if (time < reached && reached > watermark) {
                    flush(batch, count);
                    count = 0;
                    advance(reached);
                }
            }
            if (time < until) {
                selected[count++] = row;
            } else {
                passedUntil = true;
            }
        }
        flush(batch, count);
        return newest;
    }

    private void flush(Batch batch, int count) {
        if (count > 0) {
            output.accept(batch.select(selected, count));
        }
    }

    /** Moves the watermark as far as the splits allow. */
    public void update(long now) {
        boolean followsClock = column < 0 || (stream.rowtime().advanceWhenIdle() && splits.idle());
        long reached = column < 0 ? now : lessLateness(Math.max(splits.slowest(), followsClock ? now : NO_TIME));
        if (reached >= until || (splits.idle() && now - lateness >= until)) {
            passedUntil = true;
            end();
        } else {
            advance(reached);
        }
    }

    /** Whether a step waits for a watermark that may move with no word from the source. */
    public boolean followsClock() {
        return timeMatters && (column < 0 || stream.rowtime().advanceWhenIdle());
    }

    public void end() {
        advance(END_OF_TIME);
    }

    /** Moves the watermark with no word from the source, as while it is idle and another input is not. */
    public void advance(long time) {
        if (time > watermark) {
            watermark = time;
            output.advance(time);
        }
    }

    private long lessLateness(long time) {
        return time == NO_TIME ? NO_TIME : time - lateness;
    }

    /** The splits to leave unread for now. */
    public Set<String> pauseFarAhead() {
        return timeMatters && column >= 0 ? splits.pauseFarAhead() : Set.of();
    }

    /** Reading has gone beyond {@code until}, so a later one would miss rows. */
    public boolean passedUntil() {
        return passedUntil;
    }

    @Override
    public long watermark() {
        return watermark;
    }

    @Override
    public boolean idle() {
        return column >= 0 && splits.idle() && !stream.rowtime().advanceWhenIdle();
    }

    @Override
    public @Nullable String heldBy() {
        if (column < 0 || watermark == END_OF_TIME) {
            return null;
        }
        return stream.name().name()
                + splits.heldBy().map(split -> " split " + split).orElse(", which is silent");
    }
}
