package io.pumphouse.connector.kafka;

import java.util.concurrent.atomic.AtomicInteger;

/** The heap that consumers and producers may fill with records, shared equally by those that are open. */
final class BufferShares {
    private static final long SMALLEST = 64 << 10;
    private static final long LARGEST = 8 << 20;

    /** One client's. It shrinks and grows as others come and go. */
    final class Share implements AutoCloseable {
        private Share() {}

        /** A power of two, so that it seldom changes. */
        long bytes() {
            return Math.max(SMALLEST, Math.min(LARGEST, Long.highestOneBit(totalBytes / Math.max(1, clients.get()))));
        }

        @Override
        public void close() {
            clients.decrementAndGet();
        }
    }

    private final long totalBytes;
    private final AtomicInteger clients = new AtomicInteger();

    BufferShares(long totalBytes) {
        this.totalBytes = totalBytes;
    }

    Share take() {
        clients.incrementAndGet();
        return new Share();
    }
}
