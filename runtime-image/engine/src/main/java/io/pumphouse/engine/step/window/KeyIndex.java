package io.pumphouse.engine.step.window;

import io.pumphouse.spi.batch.Words;
import org.jspecify.annotations.Nullable;

/** Finds entries by key, with open addressing. Unlike a HashMap, it can guess at an entry without reading any. */
final class KeyIndex<S> {
    private @Nullable Keyed<S>[] entries = newEntries(16);
    private int[] hashes = new int[entries.length];
    private int size;

    // An array cannot be made with a type argument.
    @SuppressWarnings("unchecked")
    static <S> @Nullable Keyed<S>[] newEntries(int length) {
        return (Keyed<S>[]) new Keyed<?>[length];
    }

    @Nullable
    Keyed<S> get(int hash, byte[] key, int length) {
        for (int at = next(hash, hash); ; at = next(hash, at + 1)) {
            Keyed<S> entry = entries[at];
            if (entry == null || Words.compare(entry.key, 0, entry.key.length, key, 0, length) == 0) {
                return entry;
            }
        }
    }

    /** The first entry with this hash. */
    @Nullable
    Keyed<S> guess(int hash) {
        return entries[next(hash, hash)];
    }

    /** The next place from this one that is empty or has the hash. */
    private int next(int hash, int from) {
        int mask = entries.length - 1;
        int at = from & mask;
        while (hashes[at] != hash && entries[at] != null) {
            at = (at + 1) & mask;
        }
        return at;
    }

    void add(Keyed<S> entry) {
        if (++size > entries.length / 2) {
            @Nullable Keyed<S>[] old = entries;
            entries = newEntries(2 * old.length);
            hashes = new int[entries.length];
            for (Keyed<S> moved : old) {
                if (moved != null) {
                    place(moved);
                }
            }
        }
        place(entry);
    }

    private void place(Keyed<S> entry) {
        int at = next(-1, entry.hash);
        entries[at] = entry;
        hashes[at] = entry.hash;
    }

    /** Closes the gap, by moving back each later entry that a search would no longer reach. */
    void remove(Keyed<S> entry) {
        int mask = entries.length - 1;
        int gap = next(entry.hash, entry.hash);
        while (!entry.equals(entries[gap])) {
            gap = next(entry.hash, gap + 1);
        }
        for (int at = (gap + 1) & mask; entries[at] != null; at = (at + 1) & mask) {
            if (((at - hashes[at]) & mask) >= ((at - gap) & mask)) {
                entries[gap] = entries[at];
                hashes[gap] = hashes[at];
                gap = at;
            }
        }
        entries[gap] = null;
        size--;
    }
}
