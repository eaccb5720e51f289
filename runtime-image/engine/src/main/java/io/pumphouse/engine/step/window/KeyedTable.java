package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.engine.step.aggregate.Varints;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A state and a deadline for each key. Those in memory are newer than those stored; the stored ones are read when a row
 * has their key, or when their deadline draws near.
 */
final class KeyedTable<S extends KeyState> implements Stateful {
    private static final int BYTES_PER_KEY = 200;
    private static final int SLICES_PER_SPAN = 256;

    private final StateReader store;
    private final GroupKeys keys;
    private final Supplier<S> empty;
    private final Keyed<S> probe;
    private final long slice;
    private final NavigableSet<Keyed<S>> timers = new TreeSet<>(
            (one, other) -> one.timer != other.timer ? Long.compare(one.timer, other.timer) : one.compareTo(other));
    /** By the start of a slice of time, the key groups in which evicted keys have timers in it. */
    private final NavigableMap<Long, BitSet> evictedTimers = new TreeMap<>();

    private final BitSet usedGroups = new BitSet();
    private final BitSet evictedGroups = new BitSet();
    private Map<Keyed<S>, Keyed<S>> entries = new HashMap<>();
    private List<Keyed<S>> changed = new ArrayList<>();
    /** No timer is earlier. */
    private long earliest = Long.MIN_VALUE;

    private long heapBytes;

    /** @param span roughly how far ahead deadlines lie */
    KeyedTable(StateReader store, List<Integer> keyColumns, long span, Supplier<S> empty) {
        this.store = store;
        this.empty = empty;
        keys = new GroupKeys(keyColumns);
        probe = new Keyed<>(0, new byte[0], empty.get());
        slice = Math.max(span / SLICES_PER_SPAN, 100_000);
        for (int keyGroup = 0; keyGroup < GroupKeys.KEY_GROUPS; keyGroup++) {
            usedGroups.set(keyGroup, store.get(TableKeys.used(keyGroup)) != null);
        }
        evictedGroups.or(usedGroups);
        scanTimers(
                usedGroups,
                Long.MIN_VALUE,
                Keyed.NEVER,
                key -> noteEvicted(WindowKeys.start(key), WindowKeys.hash(key)));
    }

    /** The entry for a row's keys. The caller must then keep it or drop it. */
    Keyed<S> find(Vector[] columns, int row) {
        probe.hash = keys.encode(columns, row);
        probe.key = keys.bytes.array();
        probe.keyLength = keys.bytes.size();
        Keyed<S> entry = entries.get(probe);
        return entry != null ? entry : add(new Keyed<>(probe.hash, keys.bytes.toByteArray(), empty.get()));
    }

    private Keyed<S> add(Keyed<S> entry) {
        entries.put(entry, entry);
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

    /** The entry with the first deadline, if that is at or before this time. The caller must keep it longer, or drop it. */
    @Nullable
    Keyed<S> due(long time) {
        while (earliest <= time) {
            long inMemory = timers.isEmpty() ? Keyed.NEVER : timers.first().timer;
            long evicted = evictedTimers.isEmpty() ? Keyed.NEVER : evictedTimers.firstKey();
            earliest = Math.min(inMemory, evicted);
            if (earliest > time || earliest == Keyed.NEVER) {
                break;
            }
            if (evicted <= inMemory) {
                scanTimers(evictedTimers.pollFirstEntry().getValue(), evicted, evicted + slice, this::load);
                continue;
            }
            Keyed<S> entry = timers.first();
            if (entry.deadline == entry.timer) {
                setTimer(entry, Keyed.NEVER);
                return entry;
            }
            setTimer(entry, entry.deadline);
            markChanged(entry);
        }
        return null;
    }

    private void scanTimers(BitSet keyGroups, long from, long to, Consumer<byte[]> visitor) {
        keyGroups.stream()
                .forEach(keyGroup -> store.scan(
                        TableKeys.timers(keyGroup, from),
                        TableKeys.timers(keyGroup, to),
                        (key, nothing) -> visitor.accept(key)));
    }

    private void load(byte[] timer) {
        Keyed<S> entry = new Keyed<>(
                WindowKeys.hash(timer), Arrays.copyOfRange(timer, WindowKeys.KEYS_AT, timer.length), empty.get());
        if (!entries.containsKey(entry)) {
            add(entry);
        }
    }

    private void setTimer(Keyed<S> entry, long time) {
        if (entry.timer != Keyed.NEVER) {
            timers.remove(entry);
        }
        entry.timer = time;
        if (time != Keyed.NEVER) {
            timers.add(entry);
            earliest = Math.min(earliest, time);
        }
    }

    private void markChanged(Keyed<S> entry) {
        if (!entry.changed) {
            entry.changed = true;
            changed.add(entry);
        }
        recount(entry);
    }

    private void recount(Keyed<S> entry) {
        long bytes = BYTES_PER_KEY + entry.keyLength + entry.state.heapBytes();
        heapBytes += bytes - entry.countedBytes;
        entry.countedBytes = bytes;
    }

    @Override
    public void checkpoint(StateWriter writer) {
        ByteOutput header = new ByteOutput();
        // A store takes keys faster in order.
        changed.sort(Comparator.comparingInt(entry -> entry.hash));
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
        timers.forEach(entry -> noteEvicted(entry.timer, entry.hash));
        timers.clear();
        entries = new HashMap<>();
        evictedGroups.or(usedGroups);
        heapBytes = 0;
        earliest = Long.MIN_VALUE;
    }

    private void noteEvicted(long timer, int hash) {
        evictedTimers
                .computeIfAbsent(timer - Math.floorMod(timer, slice), start -> new BitSet())
                .set(GroupKeys.keyGroup(hash));
    }
}
