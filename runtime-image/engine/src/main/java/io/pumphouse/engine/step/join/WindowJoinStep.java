package io.pumphouse.engine.step.join;

import io.pumphouse.engine.order.RowtimeBuffer;
import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.Headroom;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.engine.step.Step;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.model.plan.WindowJoin;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Origins;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins two streams: each row is matched with the rows that the other side holds, and is then held itself. With RANGE
 * frames the order of arrival changes nothing, so rows are matched at once. With a ROWS frame they are first put in order.
 */
public final class WindowJoinStep implements Step, Stateful {
    private static final int CLOSED_BEFORE = 0;
    private static final int NEWEST = 1;

    /** Each side's buffer is stored under this tag plus its place, clear of those of {@link SideKeys}. */
    private static final int BUFFER_TAGS = 16;

    private final BadRows badRows;
    private final Receiver output;
    private final HighMarks marks;
    private final Pairs pairs;
    private final List<Side> sides;
    private final List<Stateful> parts = new ArrayList<>();
    /** How long before the watermark a pair can be stamped. */
    private final long stampLag;

    public WindowJoinStep(WindowJoin plan, QueryContext context, Receiver output) {
        this.output = output;
        badRows = context.badRows();
        StateReader state = context.state().apply(plan);
        marks = new HighMarks(2, new SideKeys(SideKeys.BOTH, spreads(plan.left())), state);
        pairs = new Pairs(plan, plan.condition(), TableJoin.Kind.INNER, context, output);
        Headroom headroom = context.headroom().apply(plan);
        sides = List.of(new Side(plan, 0, state, headroom), new Side(plan, 1, state, headroom));
        stampLag = switch (plan.stamp()) {
            case LATER -> 0;
            case LEFT -> Math.max(0, plan.latest());
            case RIGHT -> Math.max(0, -plan.earliest());
        };
    }

    private static boolean spreads(WindowJoin.Side side) {
        return !side.input().keys().isEmpty();
    }

    @Override
    public Receiver input(int place) {
        return sides.get(place);
    }

    private void advance() {
        long watermark = Math.min(sides.get(0).watermark, sides.get(1).watermark);
        if (watermark == Receiver.NO_TIME) {
            return;
        }
        boolean ended = watermark == Receiver.END_OF_TIME;
        releaseBefore(watermark);
        long closedBefore = ended ? close() : watermark;
        marks.raise(CLOSED_BEFORE, closedBefore);
        if (marks.get(CLOSED_BEFORE) != Receiver.NO_TIME) {
            sides.forEach(side -> side.rows.expire(marks.get(CLOSED_BEFORE)));
        }
        pairs.flush();
        output.advance(ended ? watermark : watermark - stampLag);
    }

    /** Merges the buffers. At equal times a counted side goes first, so a row sees what was set at its own time. */
    private void releaseBefore(long watermark) {
        Side first = sides.get(sides.get(1).plan.count() != null ? 1 : 0);
        Side second = first.other();
        RowtimeBuffer firsts = first.buffer;
        RowtimeBuffer seconds = second.buffer;
        while (firsts != null && seconds != null && Math.min(firsts.earliest(), seconds.earliest()) < watermark) {
            firsts.release(Math.min(watermark - 1, seconds.earliest()), first::match);
            seconds.release(Math.min(watermark, firsts.earliest()) - 1, second::match);
        }
    }

    /**
     * At the end of the inputs, says how far time must go to settle every preserved row. An inner join of RANGE frames has
     * nothing to settle, so a run that resumes it finds all its rows.
     */
    private long close() {
        long newest = marks.get(NEWEST);
        long closedBefore = marks.get(CLOSED_BEFORE);
        long until = closedBefore;
        for (Side side : sides) {
            if (newest != Receiver.NO_TIME && side.plan.preserved()) {
                until = Math.max(until, side.rows.close(newest, closedBefore));
            } else if (newest != Receiver.NO_TIME && side.buffer != null) {
                until = Math.max(until, newest + 1);
            }
        }
        return until;
    }

    @Override
    public void prepareEviction() {
        parts.forEach(Stateful::prepareEviction);
    }

    @Override
    public void checkpoint(StateWriter state) {
        marks.checkpoint(state);
        parts.forEach(part -> part.checkpoint(state));
    }

    @Override
    public long heapBytes() {
        return parts.stream().mapToLong(Stateful::heapBytes).sum();
    }

    @Override
    public void evict() {
        parts.forEach(Stateful::evict);
    }

    private final class Side implements Receiver {
        final WindowJoin.Side plan;
        final SideRows rows;
        final @Nullable RowtimeBuffer buffer;
        long watermark = NO_TIME;

        private final boolean isLeft;
        private final JoinKeys keys;
        private final Pairs.Stamping stamping;
        private int[] admitted = new int[0];

        Side(WindowJoin join, int place, StateReader state, Headroom headroom) {
            isLeft = place == 0;
            plan = isLeft ? join.left() : join.right();
            keys = new JoinKeys(plan.keys());
            stamping = stamping(join.stamp(), isLeft);
            List<Column> columns = plan.input().columns();
            SideKeys stored = new SideKeys(place, spreads(plan));
            Held.Unmatched unmatched =
                    plan.preserved() ? (values, row, stamp) -> pairs.unmatched(values, row, isLeft, stamp) : null;
            rows = plan.count() != null
                    ? new CountedRows(plan, isLeft ? join.right() : join.left(), unmatched, stored, state)
                    : new RangeRows(
                            columns,
                            isLeft ? join.earliest() : -join.latest(),
                            isLeft ? join.latest() : -join.earliest(),
                            marks.restored(CLOSED_BEFORE),
                            unmatched,
                            stored,
                            state,
                            headroom);
            parts.add(rows);
            boolean ordered = join.left().count() != null || join.right().count() != null;
            buffer = ordered ? new RowtimeBuffer(columns, plan.input().keys(), state, BUFFER_TAGS + place) : null;
            if (buffer != null) {
                parts.add(buffer);
            }
        }

        private static Pairs.Stamping stamping(WindowJoin.Stamp stamp, boolean isLeft) {
            if (stamp == WindowJoin.Stamp.LATER) {
                return Math::max;
            }
            return (stamp == WindowJoin.Stamp.LEFT) == isLeft ? (own, held) -> own : (own, held) -> held;
        }

        Side other() {
            return sides.get(isLeft ? 1 : 0);
        }

        @Override
        public void accept(Batch batch) {
            Batch timely = admit(batch);
            if (buffer != null) {
                buffer.add(timely);
            } else if (timely.count() > 0) {
                match(timely);
            }
        }

        /** A late row's matches may have left, and one far ahead would stay for as long. */
        private Batch admit(Batch batch) {
            if (admitted.length < batch.count()) {
                admitted = new int[2 * batch.count()];
            }
            long closedBefore = marks.get(CLOSED_BEFORE);
            int count = 0;
            for (int i = 0; i < batch.count(); i++) {
                int row = batch.rows()[i];
                long time = batch.rowtimes()[row];
                if (time < closedBefore) {
                    String message = "the row is late: its ROWTIME is " + instant(time) + ", and the join has reached "
                            + instant(closedBefore)
                            + "; to wait longer, raise rowtime.lateness of the stream that it came in by";
                    badRows.reject(plan.input(), batch, row, DeadLetter.Cause.LATE, message);
                } else if (time > batch.horizon()) {
                    String message = "ROWTIME " + instant(time)
                            + " is too far ahead of the clock; raise rowtime.maxAhead if it is right";
                    badRows.reject(plan.input(), batch, row, DeadLetter.Cause.TOO_FAR_AHEAD, message);
                } else {
                    marks.raise(NEWEST, time);
                    admitted[count++] = row;
                }
            }
            return new Batch(batch.columns(), batch.rowtimes(), admitted, count, Long.MAX_VALUE, Origins.NONE);
        }

        void match(Batch batch) {
            int[] hashes = keys.hash(batch);
            SideRows held = other().rows;
            pairs.begin(batch, isLeft, stamping);
            for (int i = 0; i < batch.count(); i++) {
                int row = batch.rows()[i];
                pairs.probeWith(row);
                if (JoinKeys.canMatch(hashes[row])) {
                    held.find(batch, row, hashes[row], pairs);
                }
            }
            pairs.flush();
            rows.add(batch, hashes, pairs.matched());
            pairs.flush();
        }

        @Override
        public void advance(long time) {
            watermark = time;
            WindowJoinStep.this.advance();
        }
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
