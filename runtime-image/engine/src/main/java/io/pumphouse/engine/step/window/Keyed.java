package io.pumphouse.engine.step.window;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One key of a {@link KeyedTable}, with its state. Only the table changes the fields. */
final class Keyed<S> implements Comparable<Keyed<S>> {
    static final long NEVER = Long.MAX_VALUE;

    final S state;
    byte[] key;
    int keyLength;
    int hash;

    /** Whether it has been kept, and not dropped since. */
    boolean live;

    long deadline = NEVER;
    /** When the table next looks at it. A deadline that moves later leaves this alone, so most rows touch no timer. */
    long timer = NEVER;

    long storedTimer = NEVER;
    boolean stored;
    boolean changed;
    long countedBytes;

    Keyed(int hash, byte[] key, S state) {
        this.hash = hash;
        this.key = key;
        this.state = state;
        keyLength = key.length;
    }

    @Override
    public int compareTo(Keyed<S> other) {
        return hash != other.hash
                ? Integer.compare(hash, other.hash)
                : Arrays.compareUnsigned(key, 0, keyLength, other.key, 0, other.keyLength);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Keyed<?> keyed && Arrays.equals(key, 0, keyLength, keyed.key, 0, keyed.keyLength);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
