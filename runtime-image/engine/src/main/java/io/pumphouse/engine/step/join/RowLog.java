package io.pumphouse.engine.step.join;

import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in memory, in order of arrival, with a hash index. The index is by key and by period of time, so a search reads
 * hardly any rows that are too old or too new, however long the log is and however few the keys.
 */
final class RowLog {
    private static final long NO_ROW = -1;
    private static final int FEWEST_CHAINS = 16;

    private final List<Column> schema;
    private final long period;
    private final boolean tracksMatches;
    private final List<Segment> segments = new ArrayList<>();
    private final RowCodec codec;
    private long firstId;
    /** The address of each chain's newest row. A chain ends where it leads into a segment that has left. */
    private long[] chains = emptyChains(FEWEST_CHAINS);

    private @Nullable Segment spent;
    private long rows;
    private long[] hits = new long[16];

    /** @param period the length of time that a search spans */
    RowLog(List<Column> schema, long period, boolean tracksMatches) {
        this.schema = schema;
        this.period = period;
        this.tracksMatches = tracksMatches;
        codec = new RowCodec(schema);
    }

    /** Oldest first. */
    List<Segment> segments() {
        return segments;
    }

    /** Takes segments with consecutive ids, oldest first, into an empty log. */
    void restore(Collection<Segment> stored) {
        segments.addAll(stored);
        firstId = segments.isEmpty() ? 0 : segments.get(0).id;
        rows = segments.stream().mapToLong(segment -> segment.size).sum();
        reindex();
    }

    /** Copies the rows. The hashes and the flags are indexed as the batch's vectors are. */
    void add(Batch batch, int[] hashes, boolean @Nullable [] matched) {
        byte[] backing = codec.encode(batch);
        Batch copy = codec.decode(backing, 0);
        for (int i = 0; i < batch.count(); ) {
            Segment segment = openSegment();
            int first = segment.size;
            int count = Math.min(batch.count() - i, Segment.ROWS - first);
            segment.set(first, copy, i, count);
            segment.backingBytes += (long) backing.length * count / batch.count();
            segment.unsaved.set(first, first + count);
            for (int place = first; place < first + count; place++) {
                int row = batch.rows()[i++];
                segment.hashes[place] = hashes[row];
                if (tracksMatches && matched != null && matched[row]) {
                    segment.matched.set(place);
                }
                index(segment, place);
            }
        }
        rows += batch.count();
        if (rows > chains.length) {
            reindex();
        }
    }

    private Segment openSegment() {
        if (segments.isEmpty() || segments.get(segments.size() - 1).size == Segment.ROWS) {
            long id = firstId + segments.size();
            segments.add(spent == null ? new Segment(id, schema) : new Segment(id, spent));
            spent = null;
        }
        return segments.get(segments.size() - 1);
    }

    Segment removeOldest() {
        Segment oldest = segments.remove(0);
        firstId++;
        rows -= oldest.size;
        if (chains.length > FEWEST_CHAINS && rows < chains.length / 16) {
            reindex();
        }
        return oldest;
    }

    /** Segments live long enough to be tenured, where as garbage they would also keep young strings alive. */
    void recycle(Segment removed) {
        for (Vector column : removed.columns) {
            column.reset();
        }
        spent = segments.isEmpty() ? null : removed;
    }

    /** Visits the rows with this hash whose times lie from one time to another, both included. */
    void find(int hash, long from, long to, Held.Candidates candidates) {
        for (long at = Math.floorDiv(from, period), last = Math.floorDiv(to, period); at <= last; at++) {
            int found = search(chain(hash, at), hash, Math.max(from, at * period), Math.min(to, (at + 1) * period - 1));
            while (found-- > 0) {
                Segment segment = segmentOf(hits[found]);
                int place = placeOf(hits[found]);
                candidates.foundInPlace(
                        segment.columns, place, segment.times[place], tracksMatches ? segment : Held.UNTRACKED);
            }
        }
    }

    /** Fills {@link #hits}, newest first. */
    private int search(int chain, int hash, long from, long to) {
        int found = 0;
        for (long address = chains[chain]; address >= firstId << Segment.PLACE_BITS; ) {
            Segment segment = segmentOf(address);
            int place = placeOf(address);
            if (segment.hashes[place] == hash && segment.times[place] >= from && segment.times[place] <= to) {
                if (found == hits.length) {
                    hits = Arrays.copyOf(hits, 2 * found);
                }
                hits[found++] = address;
            }
            address = segment.previous[place];
        }
        return found;
    }

    private Segment segmentOf(long address) {
        return segments.get((int) ((address >> Segment.PLACE_BITS) - firstId));
    }

    private static int placeOf(long address) {
        return (int) address & (Segment.ROWS - 1);
    }

    private void index(Segment segment, int place) {
        if (JoinKeys.canMatch(segment.hashes[place])) {
            int chain = chain(segment.hashes[place], Math.floorDiv(segment.times[place], period));
            segment.previous[place] = chains[chain];
            chains[chain] = segment.address(place);
        }
    }

    private int chain(int hash, long periodNumber) {
        return (hash + (int) ((periodNumber * 0x9E3779B97F4A7C15L) >>> 32)) & (chains.length - 1);
    }

    private void reindex() {
        chains = emptyChains(Math.max(FEWEST_CHAINS, 2 * Integer.highestOneBit(Math.toIntExact(rows))));
        for (Segment segment : segments) {
            for (int place = 0; place < segment.size; place++) {
                index(segment, place);
            }
        }
    }

    private static long[] emptyChains(int length) {
        long[] empty = new long[length];
        Arrays.fill(empty, NO_ROW);
        return empty;
    }

    long heapBytes() {
        long bytes = segments.isEmpty() ? 0 : (long) Long.BYTES * chains.length;
        for (Segment segment : segments) {
            bytes += segment.heapBytes();
        }
        return bytes;
    }
}
