package io.pumphouse.engine.step.join;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.plan.WindowJoin;
import io.pumphouse.spi.batch.Batch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A side that keeps its newest rows, in all or for each key. It is given the rows of both sides in order of time. */
final class CountedRows implements SideRows {
    /** When the rows of a preserved side that has no timeout are due: only the end of the input gets there. */
    private static final long AT_THE_END = Partition.NEVER - 1;

    /** Stored timeouts are read ahead by this fraction of the timeout, rather than at every watermark. */
    private static final int READS_PER_TIMEOUT = 64;

    private final WindowJoin.Count count;
    private final JoinKeys ownKeys;
    private final JoinKeys otherKeys;
    private final Held.@Nullable Unmatched unmatched;
    private final SideKeys keys;
    private final StateReader state;
    private final RowCodec codec;
    private final Set<Partition> changed = new LinkedHashSet<>();
    /** The partitions in memory that will be due, soonest first. */
    private final TreeSet<Partition> timers =
            new TreeSet<>(Comparator.comparingLong((Partition partition) -> partition.due)
                    .thenComparing(partition -> partition.key, Arrays::compare));

    private Map<ByteBuffer, Partition> partitions = new HashMap<>();
    /** Every stored partition that is due before this time is in memory. */
    private long readBefore = Receiver.NO_TIME;

    private long heapBytes;

    /** @param unmatched null unless the side is preserved */
    CountedRows(
            WindowJoin.Side side,
            WindowJoin.Side other,
            Held.@Nullable Unmatched unmatched,
            SideKeys keys,
            StateReader state) {
        this.unmatched = unmatched;
        this.keys = keys;
        this.state = state;
        count = requireNonNull(side.count());
        ownKeys = new JoinKeys(count.byKey() ? side.keys() : List.of());
        otherKeys = new JoinKeys(count.byKey() ? other.keys() : List.of());
        codec = new RowCodec(side.input().columns());
    }

    @Override
    public void add(Batch batch, int[] hashes, boolean[] matched) {
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            long time = batch.rowtimes()[row];
            if (!JoinKeys.canMatch(hashes[row]) && count.byKey()) {
                if (unmatched != null) {
                    unmatched.expired(batch.columns(), row, time);
                }
                continue;
            }
            Partition partition = partition(keys.group(hashes[row]), ownKeys.bytes(batch.columns(), row));
            if (partition.due <= time) {
                empty(partition, partition.due);
            }
            keepAtMost(partition, count.rows() - 1, time);
            heapBytes -= partition.heapBytes();
            partition.add(codec.encodeRow(batch, row, hashes[row], unmatched != null && matched[row]));
            heapBytes += partition.heapBytes();
            setDue(partition, dueAfter(time));
        }
    }

    private long dueAfter(long time) {
        Long timeout = count.timeoutMicros();
        if (timeout != null) {
            return time + timeout;
        }
        return unmatched == null ? Partition.NEVER : AT_THE_END;
    }

    @Override
    public void find(Batch other, int row, int hash, Held.Candidates candidates) {
        Partition partition = partition(keys.group(hash), otherKeys.bytes(other.columns(), row));
        if (partition.due <= other.rowtimes()[row]) {
            return;
        }
        for (Partition.Row held : partition.rows) {
            if (held.hash == hash) {
                Batch values = codec.decodeRow(held.stored);
                Held owner = unmatched == null ? Held.UNTRACKED : place -> match(partition, held);
                candidates.found(values.columns(), 0, values.rowtimes()[0], owner);
            }
        }
    }

    private void match(Partition partition, Partition.Row row) {
        if (!RowCodec.isMatched(row.stored)) {
            row.stored = RowCodec.asMatched(row.stored);
            row.unsaved = true;
            changed.add(partition);
        }
    }

    private Partition partition(int group, byte[] key) {
        return partitions.computeIfAbsent(ByteBuffer.wrap(key), absent -> {
            Partition stored = new Partition(group, key, keys, state);
            if (!stored.rows.isEmpty()) {
                stored.restoreDue(
                        dueAfter(codec.decodeRow(stored.rows.getLast().stored).rowtimes()[0]));
            }
            if (stored.due != Partition.NEVER) {
                timers.add(stored);
            }
            heapBytes += stored.heapBytes();
            return stored;
        });
    }

    private void setDue(Partition partition, long due) {
        changed.add(partition);
        if (due != partition.due) {
            timers.remove(partition);
            partition.due = due;
            if (due != Partition.NEVER) {
                timers.add(partition);
            }
        }
    }

    private void keepAtMost(Partition partition, int rows, long stamp) {
        heapBytes -= partition.heapBytes();
        while (partition.rows.size() > rows) {
            byte[] leaving = partition.removeOldest().stored;
            if (unmatched != null && !RowCodec.isMatched(leaving)) {
                unmatched.expired(codec.decodeRow(leaving).columns(), 0, stamp);
            }
        }
        heapBytes += partition.heapBytes();
    }

    private void empty(Partition partition, long stamp) {
        keepAtMost(partition, 0, stamp);
        setDue(partition, Partition.NEVER);
    }

    @Override
    public void expire(long watermark) {
        Long timeout = count.timeoutMicros();
        if (timeout != null) {
            if (watermark >= readBefore) {
                readDue(watermark + 1 + timeout / READS_PER_TIMEOUT);
            }
            while (!timers.isEmpty() && timers.first().due <= watermark) {
                empty(timers.first(), timers.first().due);
            }
        }
    }

    private void readDue(long before) {
        keys.scan(
                state,
                SideKeys.COUNTED_UNTIL,
                readBefore,
                before,
                (key, nothing) -> partition(SideKeys.groupOf(key), Partition.keyOf(key)));
        readBefore = before;
    }

    @Override
    public long close(long newest, long watermark) {
        Long timeout = count.timeoutMicros();
        if (timeout != null) {
            return newest + timeout;
        }
        readDue(Partition.NEVER);
        while (!timers.isEmpty()) {
            empty(timers.first(), Math.max(newest, watermark));
        }
        return newest + 1;
    }

    @Override
    public void checkpoint(StateWriter writer) {
        for (Partition partition : changed) {
            partition.checkpoint(writer);
            if (partition.rows.isEmpty()) {
                partitions.remove(ByteBuffer.wrap(partition.key));
                heapBytes -= partition.heapBytes();
            }
        }
        changed.clear();
    }

    @Override
    public long heapBytes() {
        return heapBytes;
    }

    @Override
    public void evict() {
        partitions = new HashMap<>();
        timers.clear();
        readBefore = Receiver.NO_TIME;
        heapBytes = 0;
    }
}
