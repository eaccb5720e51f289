package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Kafka;
import io.pumphouse.e2e.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Numbered rows flow through a window, and past it, to Kafka and to files while everything that can go wrong does. */
class FaultsIT extends ClusterTest {
    private static final int FAULTS = Rig.LONG ? 50 : 9;
    private static final int ROWS_PER_WINDOW = 600;
    private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

    private static final String PIPELINE = """
            kind: ForeignStream
            metadata: {name: numbered}
            spec:
              server: kafka
              columns: n BIGINT, ts TIMESTAMP
              rowtime: {column: ts}
              options: {TOPIC: $NS-numbered}
            ---
            kind: ForeignStream
            metadata: {name: each-row}
            spec: {columns: n BIGINT}
            ---
            kind: ForeignStream
            metadata: {name: sums}
            spec: {columns: "k BIGINT, total BIGINT, rows_in BIGINT"}
            ---
            kind: Pump
            metadata: {name: read}
            spec: {state: Started, sql: INSERT INTO each_row SELECT STREAM n FROM numbered WHERE n > -1}
            ---
            kind: Pump
            metadata: {name: sum}
            spec:
              state: Started
              sql: |
                INSERT INTO sums SELECT STREAM MOD(n, 3), SUM(n), COUNT(*) FROM each_row AS r
                GROUP BY FLOOR(r.ROWTIME TO MINUTE), MOD(n, 3)
            """;

    private static final String WRITERS = """
            kind: SinkWriter
            metadata: {name: %1$s-to-kafka}
            spec: {stream: %1$s, server: kafka, options: {TOPIC: $NS-%1$s, transaction.timeout.ms: 10000}}
            ---
            kind: SinkWriter
            metadata: {name: %1$s-to-files}
            spec: {stream: %1$s, server: FILE_SERVER, options: {DIRECTORY: %1$s, FORMATTER: json, FILE_ROTATION_SIZE: 200k}}
            """;

    private interface Fault {
        void happen(int number) throws IOException;
    }

    private final AtomicBoolean producing = new AtomicBoolean(true);
    private final AtomicLong sent = new AtomicLong();

    @Test
    void noRowIsLostOrRepeated() throws IOException {
        List.of("numbered", "each-row", "sums").forEach(topic -> kafka.create(topic, 3));
        space.apply(PIPELINE + "---\n" + WRITERS.formatted("each-row") + "---\n" + WRITERS.formatted("sums"));
        Supplier<List<String>> rows = kafka.committed("each-row");
        CompletableFuture<Void> producer = CompletableFuture.runAsync(this::produce, OWN_THREAD);
        List<Fault> faults = faults();
        Random random = new Random(3);
        try {
            for (int number = 0; number < FAULTS; number++) {
                if (number % faults.size() == 0) {
                    Collections.shuffle(faults, random);
                }
                // Each fault meets rows in flight, at any moment of a checkpoint's interval.
                int before = rows.get().size();
                eventually().until(() -> rows.get().size() > before);
                pause(random.nextInt(1000));
                faults.get(number % faults.size()).happen(number);
            }
        } finally {
            producing.set(false);
        }
        producer.join();
        for (int partition = 0; partition < 3; partition++) {
            kafka.send("numbered", partition, "{\"n\":-9999,\"ts\":\"2026-04-01T00:00:00Z\"}");
        }
        check(rows);
    }

    private List<Fault> faults() {
        return new ArrayList<>(List.of(
                number -> Rig.kill(space::pod),
                number -> Rig.kill(Rig::operator),
                number -> {
                    Kafka.BROKER.stop();
                    Kafka.BROKER.start();
                },
                number -> outlastTheTransactionTimeout(),
                number -> kafka.setPassword("rotated-" + number),
                number -> space.edit(
                        "pump/read",
                        "{sql: INSERT INTO each_row SELECT STREAM n FROM numbered WHERE n > -" + (2 + number) + "}"),
                number -> stopAndStart("pump/read"),
                number -> stopAndStart(number % 2 == 0 ? "pump/sum" : "sinkwriter/each-row-to-files"),
                number -> {
                    space.edit("pump/sum", "{onError: " + (number % 2 == 0 ? "Stop" : "DeadLetter") + "}");
                    Rig.kill(space::pod);
                }));
    }

    /** The pod dies too, so that the transaction left open is one whose writer no longer exists. */
    private void outlastTheTransactionTimeout() throws IOException {
        Kafka.BROKER.stop();
        Rig.kill(space::pod);
        pause(12_000);
        Kafka.BROKER.start();
    }

    private void stopAndStart(String member) {
        space.edit(member, "{state: Stopped}");
        space.kubectl("wait", "--for=jsonpath={.status.phase}=Stopped", member, "--timeout=3m");
        pause(1000);
        space.edit(member, "{state: Started}");
    }

    private void produce() {
        while (producing.get()) {
            for (int i = 0; i < 50; i++) {
                long n = sent.getAndIncrement();
                kafka.send(
                        "numbered",
                        (int) (n / 7 % 3),
                        "{\"n\":" + n + ",\"ts\":\"" + START.plusMillis(n * 60_000 / ROWS_PER_WINDOW) + "\"}");
            }
            pause(50);
        }
    }

    private void check(Supplier<List<String>> rows) throws IOException {
        List<String> numbers = LongStream.range(0, sent.get())
                .mapToObj(n -> "{\"n\":" + n + "}")
                .toList();
        List<String> sums = LongStream.range(0, sent.get())
                .boxed()
                .collect(Collectors.groupingBy(
                        n -> List.of(n / ROWS_PER_WINDOW, n % 3), Collectors.summarizingLong(n -> n)))
                .entrySet()
                .stream()
                .map(sum -> "{\"k\":" + sum.getKey().get(1) + ",\"total\":"
                        + sum.getValue().getSum() + ",\"rows_in\":"
                        + sum.getValue().getCount() + "}")
                .toList();
        Supplier<List<String>> totals = kafka.committed("sums");
        eventually()
                .until(() -> rows.get().size() >= numbers.size() && totals.get().size() >= sums.size());
        for (String member : List.of(
                "pump/read",
                "pump/sum",
                "sinkwriter/each-row-to-files",
                "sinkwriter/sums-to-files",
                "sinkwriter/each-row-to-kafka",
                "sinkwriter/sums-to-kafka")) {
            space.edit(member, "{state: Stopped}");
        }
        eventually().until(() -> space.pod() == null);
        assertSame(rows.get(), numbers);
        assertSame(totals.get(), sums);
        assertSame(filed("each-row"), numbers);
        assertSame(filed("sums"), sums);
        assertThat(space.pump("sum").errors()).isZero();
        System.out.println(FAULTS + " faults: " + numbers.size() + " rows and " + sums.size()
                + " totals, each once in Kafka and once in files");
    }

    private List<String> filed(String directory) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(space.volume().resolve("data").resolve(directory))) {
            for (Path file : files.toList()) {
                assertThat(file.getFileName().toString()).doesNotStartWith(".");
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
