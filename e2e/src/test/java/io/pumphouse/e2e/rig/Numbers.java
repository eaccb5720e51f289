package io.pumphouse.e2e.rig;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Sends the rows 0, 1, 2 and so on to the topic "numbered", a tenth of a second of event time apart, until it is closed. */
public final class Numbers implements AutoCloseable {
    public static final String STREAM = """
            kind: ForeignStream
            metadata: {name: numbered}
            spec:
              server: kafka
              columns: n BIGINT, ts TIMESTAMP
              rowtime: {column: ts}
              options: {TOPIC: $NS-numbered}
            """;

    private static final int ROWS_PER_MINUTE = 600;
    private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

    private final Kafka kafka;
    private final int partitions;
    private final AtomicLong sent = new AtomicLong();
    private final CompletableFuture<Void> sender;
    private volatile boolean closed;

    public Numbers(Kafka kafka, int partitions) {
        this.kafka = kafka;
        this.partitions = partitions;
        sender = CompletableFuture.runAsync(this::send, ClusterTest.OWN_THREAD);
    }

    private void send() {
        while (!closed) {
            for (int i = 0; i < 50; i++) {
                long n = sent.getAndIncrement();
                kafka.send(
                        "numbered",
                        (int) (n / 7 % partitions),
                        "{\"n\":" + n + ",\"ts\":\"" + START.plusMillis(n * 60_000 / ROWS_PER_MINUTE) + "\"}");
            }
            Rig.pause(50);
        }
    }

    public long sent() {
        return sent.get();
    }

    /** The sum and the count of each minute's numbers, by their remainder. */
    public List<String> sumsByMinute(int keys) {
        return LongStream.range(0, sent())
                .boxed()
                .collect(Collectors.groupingBy(
                        n -> List.of(n / ROWS_PER_MINUTE, n % keys), Collectors.summarizingLong(n -> n)))
                .entrySet()
                .stream()
                .map(sum -> "{\"k\":" + sum.getKey().get(1) + ",\"total\":"
                        + sum.getValue().getSum() + ",\"rows_in\":"
                        + sum.getValue().getCount() + "}")
                .toList();
    }

    /** Ends each partition with a negative number a month later, which closes every window. */
    @Override
    public void close() {
        closed = true;
        sender.join();
        for (int partition = 0; partition < partitions; partition++) {
            kafka.send("numbered", partition, "{\"n\":-9999,\"ts\":\"2026-04-01T00:00:00Z\"}");
        }
    }
}
