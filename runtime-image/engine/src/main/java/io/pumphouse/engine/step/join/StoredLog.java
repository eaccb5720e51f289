package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The stored copy of a {@link RowLog}. A checkpoint adds a piece to each segment that has changed: for every key group,
 * the rows that are new or newly matched. A piece holds their number, then the place, flag and hash of each, then their
 * values. It is read only on restoring, when later pieces overrule earlier ones.
 */
final class StoredLog {
    private static final int HEADER_BYTES_PER_ROW = Short.BYTES + 1 + Integer.BYTES;

    private final List<Column> schema;
    private final SideKeys keys;
    private final RowCodec codec;
    /** The key groups that still store segments which have left. */
    private final BitSet staleGroups = new BitSet();

    private long staleBefore;

    StoredLog(List<Column> schema, SideKeys keys) {
        this.schema = schema;
        this.keys = keys;
        codec = new RowCodec(schema);
    }

    /** Oldest first. */
    Collection<Segment> read(StateReader state) {
        Map<Long, Segment> segments = new TreeMap<>();
        keys.scan(state, SideKeys.LOG, 0, Long.MAX_VALUE, (key, piece) -> {
            ByteBuffer name = SideKeys.rest(key);
            Segment segment =
                    segments.computeIfAbsent(SideKeys.sortable(name.getLong()), id -> new Segment(id, schema));
            segment.pieces = Math.max(segment.pieces, name.getInt() + 1);
            segment.storedGroups.set(SideKeys.groupOf(key));
            read(piece, segment);
        });
        return segments.values();
    }

    private void read(byte[] piece, Segment segment) {
        ByteBuffer header = ByteBuffer.wrap(piece);
        int count = header.getInt();
        Batch rows = codec.decode(piece, Integer.BYTES + count * HEADER_BYTES_PER_ROW);
        for (int row = 0; row < count; row++) {
            int place = header.getShort();
            segment.matched.set(place, header.get() != 0);
            segment.set(place, rows, row, 1);
            segment.hashes[place] = header.getInt();
        }
        segment.backingBytes += piece.length;
    }

    /** The oldest segment has left the log. */
    void forget(Segment segment) {
        staleGroups.or(segment.storedGroups);
        staleBefore = segment.id + 1;
    }

    void checkpoint(List<Segment> segments, StateWriter writer) {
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
