package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntToLongFunction;

/**
 * The stored copy of a {@link RowLog}. A checkpoint adds a piece to each segment that has changed: for every key group,
 * the rows that are new or newly matched. A piece holds their number, then the place, flag and hash of each, then their
 * values. It is read only on restoring, when later pieces overrule earlier ones. Each worker numbers segments
 * and places for itself, so a restored log is numbered afresh and stored again.
 */
final class StoredLog {
    private static final int HEADER_BYTES_PER_ROW = Short.BYTES + 1 + Integer.BYTES;

    private final List<Column> schema;
    private final SideKeys keys;
    private final RowCodec codec;
    /** The key groups that still store segments which have left. */
    private final BitSet staleGroups = new BitSet();

    /** Those that still store the log as it was before it was restored. */
    private final BitSet restoredGroups = new BitSet();

    private long staleBefore;

    StoredLog(List<Column> schema, SideKeys keys) {
        this.schema = schema;
        this.keys = keys;
        codec = new RowCodec(schema);
    }

    /** Roughly what a key group's rows would take in memory. */
    long heapBytes(StateReader state, int group) {
        long[] total = {0};
        scan(
                state,
                group,
                (key, piece) -> total[0] +=
                        piece.length + Segment.heapBytes(ByteBuffer.wrap(piece).getInt(), schema.size()));
        return total[0];
    }

    private void scan(StateReader state, int group, BiConsumer<byte[], byte[]> visitor) {
        state.scan(keys.at(group, SideKeys.LOG, 0), keys.at(group, SideKeys.LOG, Long.MAX_VALUE), visitor);
    }

    /** The rows of some key groups that have not expired, oldest first. The next checkpoint deletes their pieces. */
    List<Segment> read(StateReader state, int firstGroup, int endGroup, IntToLongFunction expiredBefore) {
        NavigableMap<Long, List<Piece>> pieces = new TreeMap<>();
        for (int group = firstGroup; group < endGroup; group++) {
            scan(state, group, (key, bytes) -> {
                restoredGroups.set(SideKeys.groupOf(key));
                pieces.computeIfAbsent(SideKeys.sortable(SideKeys.rest(key).getLong()), id -> new ArrayList<>())
                        .add(new Piece(SideKeys.groupOf(key), bytes));
            });
        }
        List<Segment> segments = new ArrayList<>();
        while (!pieces.isEmpty()) {
            for (StoredRow row : rowsOf(pieces.pollFirstEntry().getValue())) {
                if (row.values.rowtimes()[row.row] >= expiredBefore.applyAsLong(row.group)) {
                    append(row, segments);
                }
            }
        }
        return segments;
    }

    private record Piece(int group, byte[] bytes) {}

    private record StoredRow(int group, Batch values, int row, boolean matched, int hash, int bytes) {}

    /** In the order of their places. */
    private Collection<StoredRow> rowsOf(List<Piece> pieces) {
        Map<Integer, StoredRow> rows = new TreeMap<>();
        for (Piece piece : pieces) {
            ByteBuffer header = ByteBuffer.wrap(piece.bytes);
            int count = header.getInt();
            Batch values = new RowCodec(schema).decode(piece.bytes, Integer.BYTES + count * HEADER_BYTES_PER_ROW);
            for (int row = 0; row < count; row++) {
                int place = header.getShort() * GroupKeys.KEY_GROUPS + piece.group;
                rows.put(
                        place,
                        new StoredRow(
                                piece.group,
                                values,
                                row,
                                header.get() != 0,
                                header.getInt(),
                                piece.bytes.length / count));
            }
        }
        return rows.values();
    }

    private void append(StoredRow row, List<Segment> segments) {
        if (segments.isEmpty() || segments.get(segments.size() - 1).size == Segment.ROWS) {
            segments.add(new Segment(segments.size(), schema));
        }
        Segment segment = segments.get(segments.size() - 1);
        int place = segment.size;
        segment.set(place, row.values, row.row, 1);
        segment.hashes[place] = row.hash;
        segment.matched.set(place, row.matched);
        segment.unsaved.set(place);
        segment.backingBytes += row.bytes;
    }

    /** The oldest segment has left the log. */
    void forget(Segment segment) {
        staleGroups.or(segment.storedGroups);
        staleBefore = segment.id + 1;
    }

    void checkpoint(List<Segment> segments, StateWriter writer) {
        restoredGroups.stream()
                .forEach(group -> writer.deleteRange(
                        keys.at(group, SideKeys.LOG, 0), keys.at(group, SideKeys.LOG, Long.MAX_VALUE)));
        restoredGroups.clear();
        staleGroups.stream()
                .forEach(group ->
                        writer.deleteRange(keys.at(group, SideKeys.LOG, 0), keys.at(group, SideKeys.LOG, staleBefore)));
        staleGroups.clear();
        for (Segment segment : segments) {
            if (!segment.unsaved.isEmpty()) {
                write(segment, writer);
            }
        }
    }

    private void write(Segment segment, StateWriter writer) {
        int[] unsaved = segment.unsaved.stream().toArray();
        int[] counts = new int[keys.groups()];
        for (int place : unsaved) {
            counts[keys.group(segment.hashes[place])]++;
        }
        int[][] byGroup = new int[counts.length][];
        Arrays.setAll(byGroup, group -> new int[counts[group]]);
        for (int i = unsaved.length - 1; i >= 0; i--) {
            int group = keys.group(segment.hashes[unsaved[i]]);
            byGroup[group][--counts[group]] = unsaved[i];
        }
        for (int group = 0; group < byGroup.length; group++) {
            if (byGroup[group].length > 0) {
                byte[] key = keys.begin(group, SideKeys.LOG, Long.BYTES + Integer.BYTES)
                        .putLong(SideKeys.sortable(segment.id))
                        .putInt(segment.pieces)
                        .array();
                writer.put(key, piece(segment, byGroup[group]));
                segment.storedGroups.set(group);
            }
        }
        segment.pieces++;
        segment.unsaved.clear();
    }

    private byte[] piece(Segment segment, int[] places) {
        byte[] values = codec.encode(segment.select(places, places.length));
        ByteBuffer piece = ByteBuffer.allocate(Integer.BYTES + places.length * HEADER_BYTES_PER_ROW + values.length)
                .putInt(places.length);
        for (int place : places) {
            piece.putShort((short) place)
                    .put((byte) (segment.matched.get(place) ? 1 : 0))
                    .putInt(segment.hashes[place]);
        }
        return piece.put(values).array();
    }
}
