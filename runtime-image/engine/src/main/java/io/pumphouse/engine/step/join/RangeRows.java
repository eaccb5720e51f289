package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.Headroom;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A side whose rows stay for a time. They are held in a {@link RowLog}, of which a checkpoint stores the new rows in
 * bulk. When memory is short, the oldest move to {@link SpilledRows}.
 */
final class RangeRows implements SideRows {
    /** Bounds the size of one checkpoint; the host asks again while memory is short. */
    private static final int SEGMENTS_SPILLED_AT_ONCE = 16;

    private final long earliest;
    private final long latest;
    /** How long after its own time a row expires. */
    private final long life;

    private final Held.@Nullable Unmatched unmatched;
    private final RowLog log;
    private final StoredLog stored;
    private final SpilledRows spilled;
    private long expiredBefore;
    private boolean crowded;

    /**
     * Restores the side.
     *
     * @param earliest the least that the time of a matching row less that of a held row may be
     * @param latest the most that it may be
     * @param watermarks by key group, how far it had got
     * @param unmatched null unless the side is preserved
     */
    RangeRows(
            List<Column> schema,
            long earliest,
            long latest,
            Map<Integer, Long> watermarks,
            Held.@Nullable Unmatched unmatched,
            SideKeys keys,
            StateReader state,
            Headroom headroom) {
        this.earliest = earliest;
        this.latest = latest;
        this.unmatched = unmatched;
        life = Math.max(0, latest);
        expiredBefore = expiry(watermarks.values().stream().min(Long::compare).orElse(Receiver.NO_TIME));
        log = new RowLog(schema, latest - earliest + 1, unmatched != null);
        stored = new StoredLog(schema, keys);
        spilled = new SpilledRows(schema, expiredBefore, unmatched != null, keys, state);
        IntToLongFunction expiries = group -> expiry(watermarks.getOrDefault(group, Receiver.NO_TIME));
        for (int group = 0; group < keys.groups(); group++) {
            spillUnlessItFits(group, expiries, state, headroom);
        }
        log.restore(stored.read(state, 0, keys.groups(), expiries));
    }

    /** A key group is never divided, so one worker has held all of its rows before. */
    private void spillUnlessItFits(int group, IntToLongFunction expiries, StateReader state, Headroom headroom) {
        long bytes = stored.heapBytes(state, group);
        if (bytes > 0 && !headroom.admits().test(bytes)) {
            List<Segment> segments = stored.read(state, group, group + 1, expiries);
            headroom.rewrite().accept(writer -> {
                segments.forEach(segment -> spilled.take(segment, expiredBefore, writer));
                stored.checkpoint(List.of(), writer);
            });
        }
    }

    private long expiry(long watermark) {
        return watermark == Receiver.NO_TIME ? watermark : watermark - life;
    }

    @Override
    public void add(Batch batch, int[] hashes, boolean[] matched) {
        log.add(batch, hashes, matched);
    }

    @Override
    public void find(Batch other, int row, int hash, Held.Candidates candidates) {
        long time = other.rowtimes()[row];
        spilled.find(hash, time - latest, time - earliest, candidates);
        log.find(hash, time - latest, time - earliest, candidates);
    }

    @Override
    public void expire(long watermark) {
        long before = watermark - life;
        if (before <= expiredBefore) {
            return;
        }
        if (unmatched != null) {
            spilled.forEachUnmatched(
                    expiredBefore, before, (columns, row, time) -> unmatched.expired(columns, row, time + life));
            for (Segment segment : log.segments()) {
                if (segment.oldest < before) {
                    giveUnmatched(segment, before, unmatched);
                }
            }
        }
        expiredBefore = before;
        while (!log.segments().isEmpty() && log.segments().get(0).newest < before) {
            Segment oldest = log.removeOldest();
            stored.forget(oldest);
            log.recycle(oldest);
        }
    }

    private void giveUnmatched(Segment segment, long before, Held.Unmatched receiver) {
        segment.oldest = Long.MAX_VALUE;
        for (int row = segment.matched.nextClearBit(0);
                row < segment.size;
                row = segment.matched.nextClearBit(row + 1)) {
            long time = segment.times[row];
            if (time >= before) {
                segment.oldest = Math.min(segment.oldest, time);
            } else if (time >= expiredBefore) {
                receiver.expired(segment.columns, row, time + life);
            }
        }
    }

    @Override
    public long close(long newest, long watermark) {
        return newest + life + 1;
    }

    @Override
    public void prepareEviction() {
        crowded = true;
    }

    @Override
    public void checkpoint(StateWriter writer) {
        spilled.checkpoint(expiredBefore, writer);
        for (int i = 0;
                crowded && i < SEGMENTS_SPILLED_AT_ONCE && !log.segments().isEmpty();
                i++) {
            Segment oldest = log.removeOldest();
            spilled.take(oldest, expiredBefore, writer);
            stored.forget(oldest);
        }
        crowded = false;
        stored.checkpoint(log.segments(), writer);
    }

    @Override
    public long heapBytes() {
        return log.heapBytes() + spilled.heapBytes();
    }

    @Override
    public void evict() {
        // The checkpoint before it has moved the rows out.
    }
}
