package io.pumphouse.engine.step.window;

import java.util.Arrays;
import java.util.Comparator;

/** One key of a {@link KeyedTable}, with its state. Only the table and its parts change the fields. */
final class Keyed<S> {
    static final long NEVER = Long.MAX_VALUE;

    /** The order in which a store holds them. */
    static final Comparator<Keyed<?>> ORDER = (one, other) ->
            one.hash != other.hash ? Integer.compare(one.hash, other.hash) : Arrays.compareUnsigned(one.key, other.key);

    final S state;
    final byte[] key;
    final int hash;

    /** Whether it has been kept, and not dropped since. */
    boolean live;

    long deadline = NEVER;
    /** When the table next looks at it. A deadline that moves later leaves this alone, so most rows touch no timer. */
    long timer = NEVER;

    /** Its place among those with the same timer. */
    int timerPlace;

    long storedTimer = NEVER;
    boolean stored;
    boolean changed;
    long countedBytes;

    Keyed(int hash, byte[] key, S state) {
        this.hash = hash;
        this.key = key;
        this.state = state;
    }
}
