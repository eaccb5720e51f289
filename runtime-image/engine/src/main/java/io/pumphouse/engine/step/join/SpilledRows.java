package io.pumphouse.engine.step.join;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The rows of a side that did not fit in memory. Each is stored by itself, under its hash and time, and read when asked for. */
final class SpilledRows {
    private static final int NEWEST = 0;
    private static final int LAST_NUMBER = 1;
    private static final int NAME_BYTES = Integer.BYTES + 2 * Long.BYTES;
    private static final int ENTRY_OVERHEAD_BYTES = 150;

    private final boolean tracksMatches;
    private final SideKeys keys;
    private final StateReader state;
    private final RowCodec codec;
    private final HighMarks marks;
    /** The rows that have first matched since the last checkpoint, as they will be stored. */
    private final Map<ByteBuffer, byte[]> matched = new HashMap<>();

    private long matchedBytes;
    private long deletedBefore;

    SpilledRows(List<Column> schema, long expiredBefore, boolean tracksMatches, SideKeys keys, StateReader state) {
        this.tracksMatches = tracksMatches;
        this.keys = keys;
        this.state = state;
        codec = new RowCodec(schema);
        marks = new HighMarks(2, keys, state);
        deletedBefore = expiredBefore;
    }

    /** Stores the segment's rows that have not expired. */
    void take(Segment segment, long expiredBefore, StateWriter writer) {
        Batch rows = segment.select(Batch.firstRows(segment.size), segment.size);
        for (int row = 0; row < segment.size; row++) {
            long time = segment.times[row];
            if (time >= expiredBefore) {
                int hash = segment.hashes[row];
                long number = marks.get(LAST_NUMBER) + 1;
                marks.raise(LAST_NUMBER, number);
                marks.raise(NEWEST, time);
                writer.put(rowKey(hash, time, number), codec.encodeRow(rows, row, hash, segment.matched.get(row)));
                byte[] timer = keys.begin(keys.group(hash), SideKeys.SPILLED_AT, NAME_BYTES)
                        .putLong(SideKeys.sortable(time))
                        .putLong(SideKeys.sortable(number))
                        .putInt(hash)
                        .array();
                writer.put(timer, new byte[0]);
            }
        }
        marks.checkpoint(writer);
    }

    /** Both times are included. */
    void find(int hash, long from, long to, Held.Candidates candidates) {
        if (from <= marks.get(NEWEST)) {
            state.scan(rowKey(hash, from, Long.MIN_VALUE), rowKey(hash, to + 1, Long.MIN_VALUE), (key, stored) -> {
                Batch row = codec.decodeRow(stored);
                Held owner =
                        tracksMatches && !RowCodec.isMatched(stored) ? place -> match(key, stored) : Held.UNTRACKED;
                candidates.found(row.columns(), 0, row.rowtimes()[0], owner);
            });
        }
    }

    private void match(byte[] key, byte[] stored) {
        if (matched.put(ByteBuffer.wrap(key), RowCodec.asMatched(stored)) == null) {
            matchedBytes += ENTRY_OVERHEAD_BYTES + stored.length;
        }
    }

    /** Gives each row from one time up to another that never matched, with its own time. */
    void forEachUnmatched(long from, long before, Held.Unmatched receiver) {
        forEachKey(from, before, (timer, key) -> {
            byte[] stored = requireNonNull(state.get(key));
            if (!RowCodec.isMatched(stored) && !matched.containsKey(ByteBuffer.wrap(key))) {
                Batch row = codec.decodeRow(stored);
                receiver.expired(row.columns(), 0, row.rowtimes()[0]);
            }
        });
    }

    void checkpoint(long expiredBefore, StateWriter writer) {
        matched.forEach((key, row) -> writer.put(bytesOf(key), row));
        matched.clear();
        matchedBytes = 0;
        forEachKey(deletedBefore, expiredBefore, (timer, key) -> {
            writer.delete(timer);
            writer.delete(key);
        });
        deletedBefore = expiredBefore;
    }

    private static byte[] bytesOf(ByteBuffer key) {
        byte[] bytes = new byte[key.remaining()];
        key.get(0, bytes);
        return bytes;
    }

    /** Gives the two keys of each row from one time up to another. */
    private void forEachKey(long from, long before, BiConsumer<byte[], byte[]> visitor) {
        if (marks.get(NEWEST) != Receiver.NO_TIME && from <= marks.get(NEWEST)) {
            keys.scan(state, SideKeys.SPILLED_AT, from, before, (timer, nothing) -> {
                ByteBuffer name = SideKeys.rest(timer);
                long time = SideKeys.sortable(name.getLong());
                long number = SideKeys.sortable(name.getLong());
                visitor.accept(timer, rowKey(name.getInt(), time, number));
            });
        }
    }

    private byte[] rowKey(int hash, long time, long number) {
        return keys.begin(keys.group(hash), SideKeys.SPILLED, NAME_BYTES)
                .putInt(hash)
                .putLong(SideKeys.sortable(time))
                .putLong(SideKeys.sortable(number))
                .array();
    }

    long heapBytes() {
        return matchedBytes;
    }
}
