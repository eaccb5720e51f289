package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.engine.step.aggregate.Varints;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A state and a deadline for each key. Those in memory are newer than those stored; the stored ones are read when a row
 * has their key, or when their deadline draws near.
 */
final class KeyedTable<S extends KeyState> implements Stateful {
    static final int WARM_ROWS = 128;

    private static final int BYTES_PER_KEY = 200;
    private static final int SLICES_PER_SPAN = 256;

    private final StateReader store;
    private final GroupKeys keys;
    private final Supplier<S> empty;

    private final Timers<S> timers = new Timers<>();
    private final EvictedTimers evictedTimers;
    private final BitSet usedGroups = new BitSet();
    private final BitSet evictedGroups = new BitSet();
    private KeyIndex<S> entries = new KeyIndex<>();
    private List<Keyed<S>> changed = new ArrayList<>();
    /** No timer is earlier. */
    private long earliest = Long.MIN_VALUE;

    private long heapBytes;
    private long mostBytes = Long.MAX_VALUE;

    /** It holds too much to read more of the keys that are due. */
    private boolean full;

    private final int[] warmHashes = new int[WARM_ROWS];
    private final @Nullable Keyed<S>[] warmEntries = KeyIndex.newEntries(WARM_ROWS);

    // Only written, so that the compiler keeps the reads of warm().
    @SuppressWarnings("UnusedVariable")
    private long warmth;

    /** @param span roughly how far ahead deadlines lie */
    KeyedTable(StateReader store, List<Integer> keyColumns, long span, Supplier<S> empty) {
        this.store = store;
        this.empty = empty;
        keys = new GroupKeys(keyColumns);

        evictedTimers = new EvictedTimers(Math.max(span / SLICES_PER_SPAN, 100_000));
        for (int keyGroup = 0; keyGroup < GroupKeys.KEY_GROUPS; keyGroup++) {
            usedGroups.set(keyGroup, store.get(TableKeys.used(keyGroup)) != null);
        }
        evictedGroups.or(usedGroups);
        usedGroups.stream()
                .forEach(keyGroup -> scanTimers(
                        new EvictedTimers.Range(keyGroup, Long.MIN_VALUE, Keyed.NEVER),
                        key -> evictedTimers.note(WindowKeys.start(key), WindowKeys.hash(key))));
    }

    /**
     * Draws the entries of the next {@link #WARM_ROWS} rows into the processor's cache. With many keys, waiting for memory
     * is most of a row's cost; short loops like these wait for many rows at once.
     */
    void warm(Batch batch, int from) {
        int count = Math.min(WARM_ROWS, batch.count() - from);
        for (int i = 0; i < count; i++) {
            warmHashes[i] = keys.encode(batch.columns(), batch.rows()[from + i]);
        }
        for (int i = 0; i < count; i++) {
            warmEntries[i] = entries.guess(warmHashes[i]);
        }
        long read = 0;
        for (int i = 0; i < count; i++) {
            Keyed<S> entry = warmEntries[i];
            read += entry == null ? 0 : entry.key.length + entry.countedBytes + entry.state.heapBytes();
        }
        for (int i = 0; i < count; i++) {
            Keyed<S> entry = warmEntries[i];
            read += entry == null ? 0 : entry.state.warm();
        }
        Arrays.fill(warmEntries, 0, count, null);
        warmth = read;
    }

    /** The entry for a row's keys. The caller must then keep it or drop it. */
    Keyed<S> find(Vector[] columns, int row) {
        return find(keys.encode(columns, row), keys.bytes);
    }

    Keyed<S> find(int hash, ByteOutput key) {
        Keyed<S> entry = entries.get(hash, key.array(), key.size());
        return entry != null ? entry : add(hash, key.toByteArray());
    }

    private Keyed<S> add(int hash, byte[] key) {
        Keyed<S> entry = new Keyed<>(hash, key, empty.get());
        entries.add(entry);
        byte[] saved = evictedGroups.get(GroupKeys.keyGroup(entry.hash))
                ? store.get(TableKeys.header(entry.hash, entry.key))
                : null;
        if (saved != null) {
            ByteBuffer header = ByteBuffer.wrap(saved);
            entry.storedTimer = Varints.read(header);
            entry.deadline = Varints.read(header);
            entry.state.restore(header, new Chunks.Reader(entry, store));
            entry.stored = true;
            entry.live = true;
            setTimer(entry, entry.storedTimer);
            recount(entry);
        }
        return entry;
    }

    /** Notes that the entry has changed. */
    void keep(Keyed<S> entry, long deadline) {
        entry.live = true;
        entry.deadline = deadline;
        if (deadline < entry.timer) {
            setTimer(entry, deadline);
        }
        markChanged(entry);
    }

    void drop(Keyed<S> entry) {
        entry.live = false;
        entry.deadline = Keyed.NEVER;
        entry.state.clear();
        setTimer(entry, Keyed.NEVER);
        if (entry.stored || entry.changed) {
            markChanged(entry);
        } else {
            entries.remove(entry);
        }
    }

    /** Makes {@link #takeDue} stop once the keys that it reads take the table over this size, for as long as it is. */
    void pauseAbove(long bytes) {
        mostBytes = bytes;
    }

    /**
     * Gives each entry whose deadline is this time or earlier, in order. The taker must keep it for longer, or drop it.
     *
     * @return false if it paused; then it gave some, perhaps before others that were due earlier
     */
    boolean takeDue(long time, Consumer<Keyed<S>> taker) {
        full &= heapBytes > mostBytes;
        while (!full && earliest <= time && earliest != Keyed.NEVER) {
            long inMemory = timers.first();
            long evicted = evictedTimers.first();
            if (earliest < Math.min(inMemory, evicted)) {
                earliest = Math.min(inMemory, evicted);
            } else if (evicted <= inMemory) {
                EvictedTimers.Range range = evictedTimers.pollFirst();
                scanTimers(range, this::load);
                full = heapBytes > mostBytes;
                while (full && timers.first() <= Math.min(time, range.to() - 1)) {
                    fire(timers.first(), taker);
                }
            } else {
                fire(inMemory, taker);
            }
        }
        return !full;
    }

    private void fire(long time, Consumer<Keyed<S>> taker) {
        List<Keyed<S>> due = new ArrayList<>();
        for (Keyed<S> entry : timers.pollFirst()) {
            if (entry.deadline == time) {
                due.add(entry);
            } else {
                keep(entry, entry.deadline);
            }
        }
        due.sort(Keyed.ORDER);
        due.forEach(taker);
    }

    private void scanTimers(EvictedTimers.Range range, Consumer<byte[]> visitor) {
        store.scan(
                TableKeys.timers(range.keyGroup(), range.from()),
                TableKeys.timers(range.keyGroup(), range.to()),
                (key, nothing) -> visitor.accept(key));
    }

    private void load(byte[] timer) {
        byte[] key = Arrays.copyOfRange(timer, WindowKeys.KEYS_AT, timer.length);
        if (entries.get(WindowKeys.hash(timer), key, key.length) == null) {
            add(WindowKeys.hash(timer), key);
        }
    }

    private void setTimer(Keyed<S> entry, long time) {
        timers.set(entry, time);
        earliest = Math.min(earliest, time);
    }

    private void markChanged(Keyed<S> entry) {
        if (!entry.changed) {
            entry.changed = true;
            changed.add(entry);
        }
        recount(entry);
    }

    private void recount(Keyed<S> entry) {
        long bytes = BYTES_PER_KEY + entry.key.length + entry.state.heapBytes();
        heapBytes += bytes - entry.countedBytes;
        entry.countedBytes = bytes;
    }

    @Override
    public void checkpoint(StateWriter writer) {
        ByteOutput header = new ByteOutput();
        // A store takes keys faster in order.
        changed.sort(Keyed.ORDER);
        for (Keyed<S> entry : changed) {
            entry.changed = false;
            if (entry.live || entry.stored) {
                header.resize(0);
                save(entry, header, writer);
            }
            if (!entry.live) {
                entries.remove(entry);
                heapBytes -= entry.countedBytes;
            }
        }
        changed = new ArrayList<>();
    }

    private void save(Keyed<S> entry, ByteOutput header, StateWriter writer) {
        int keyGroup = GroupKeys.keyGroup(entry.hash);
        if (!usedGroups.get(keyGroup)) {
            usedGroups.set(keyGroup);
            writer.put(TableKeys.used(keyGroup), new byte[0]);
        }
        if (entry.timer != entry.storedTimer) {
            if (entry.storedTimer != Keyed.NEVER) {
                writer.delete(TableKeys.timer(entry.storedTimer, entry.hash, entry.key));
            }
            if (entry.timer != Keyed.NEVER) {
                writer.put(TableKeys.timer(entry.timer, entry.hash, entry.key), new byte[0]);
            }
            entry.storedTimer = entry.timer;
        }
        Varints.write(entry.timer, header);
        Varints.write(entry.deadline, header);
        entry.state.save(header, new Chunks.Writer(entry, writer));
        if (entry.live) {
            writer.put(TableKeys.header(entry.hash, entry.key), header.toByteArray());
        } else {
            writer.delete(TableKeys.header(entry.hash, entry.key));
        }
        entry.stored = entry.live;
    }

    @Override
    public long heapBytes() {
        return heapBytes;
    }

    @Override
    public void evict() {
        timers.drain(entry -> evictedTimers.note(entry.timer, entry.hash));
        entries = new KeyIndex<>();
        evictedGroups.or(usedGroups);
        heapBytes = 0;
        earliest = Long.MIN_VALUE;
    }
}
