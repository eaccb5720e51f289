package io.pumphouse.local.source;

import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.RowBuffer;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Events on their way from a source's thread to its pipeline, bounded in bytes. Row buffers come back to be used again. */
public final class SourceQueue {
    private static final long LIMIT_BYTES = 2 << 20;

    /** What an event counts for besides its records. */
    private static final long EVENT_BYTES = 16 << 10;

    private final List<Column> columns;
    private final ConcurrentLinkedQueue<SourceEvent> events = new ConcurrentLinkedQueue<>();
    private final ConcurrentLinkedQueue<RowBuffer> spare = new ConcurrentLinkedQueue<>();
    private final AtomicLong bytes = new AtomicLong();

    private LongSupplier share = () -> LIMIT_BYTES;

    SourceQueue(List<Column> columns) {
        this.columns = columns;
    }

    void limit(LongSupplier bytes) {
        share = bytes;
    }

    private long limit() {
        return Math.min(LIMIT_BYTES, share.getAsLong());
    }

    RowBuffer buffer() {
        RowBuffer used = spare.poll();
        return used == null ? new RowBuffer(columns) : used;
    }

    void add(SourceEvent event) {
        bytes.addAndGet(weight(event));
        events.add(event);
    }

    boolean full() {
        return bytes.get() >= limit();
    }

    @Nullable
    SourceEvent poll() {
        return events.poll();
    }

    /** Returns whether that has made room. Waking the source only at half empty saves most hand-overs. */
    boolean handled(SourceEvent event) {
        long weight = weight(event);
        if (event instanceof SourceEvent.Rows rows) {
            rows.rows().reset();
            spare.add(rows.rows());
        }
        long left = bytes.addAndGet(-weight);
        long half = limit() / 2;
        return left < half && left + weight >= half;
    }

    private static long weight(SourceEvent event) {
        return EVENT_BYTES
                + (event instanceof SourceEvent.Rows rows ? rows.rows().bytes() : 0);
    }
}
