package io.pumphouse.engine.order;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Rows that arrived together, sorted by ROWTIME. A run that arrived earlier has a lower number. */
final class Run implements Comparable<Run> {
    final long number;

    /** The key groups under which it is stored. */
    final BitSet stored = new BitSet();

    /** Null while it is evicted. */
    @Nullable
    Rows rows;

    /** The place of its first row that is not yet released. */
    int next;

    /** That row's ROWTIME. */
    long head;

    long storedHead;

    Run(long number, long head) {
        this.number = number;
        this.head = head;
    }

    @Override
    public int compareTo(Run other) {
        return head == other.head ? Long.compare(number, other.number) : Long.compare(head, other.head);
    }
}
