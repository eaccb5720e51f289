package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Listener;
import io.pumphouse.e2e.rig.Rig;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class MainJobIT extends ClusterTest {
    private static final int ORDERS = 1_000_000;
    private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

    private record Total(long orders, BigDecimal amount) {}

    private final Random random = new Random(2);
    private final Map<String, Total> totals = new HashMap<>();

    @Test
    void aMillionOrdersGiveTheRightTotalsThoughThePodIsKilled() throws IOException {
        kafka.create("orders", 3);
        kafka.create("totals", 2);
        try (Listener dashboard = new Listener(0)) {
            space.apply("""
                    kind: ForeignStream
                    metadata: {name: orders}
                    spec:
                      server: kafka
                      columns: id BIGINT, ts TIMESTAMP NOT NULL, country VARCHAR(3), amount DECIMAL(10,2)
                      rowtime: {column: ts, idleAfter: 10m}
                      options: {TOPIC: $NS-orders}
                    ---
                    kind: ForeignStream
                    metadata: {name: large-orders}
                    spec: {columns: "country VARCHAR(3), amount DECIMAL(10,2)"}
                    ---
                    kind: ForeignStream
                    metadata: {name: totals}
                    spec: {columns: "minute_start TIMESTAMP, country VARCHAR(3), orders BIGINT, amount DECIMAL(18,2)"}
                    ---
                    kind: Pump
                    metadata: {name: keep-large}
                    spec:
                      state: Started
                      options: {least: 10}
                      sql: INSERT INTO large_orders SELECT STREAM country, amount FROM orders WHERE amount >= $(least AS INTEGER)
                    ---
                    kind: Pump
                    metadata: {name: total}
                    spec:
                      state: Started
                      sql: |
                        INSERT INTO totals
                        SELECT STREAM FLOOR(o.ROWTIME TO MINUTE), country, COUNT(*), SUM(amount)
                        FROM large_orders AS o GROUP BY FLOOR(o.ROWTIME TO MINUTE), country
                    ---
                    kind: SinkWriter
                    metadata: {name: to-kafka}
                    spec: {stream: totals, server: kafka, options: {TOPIC: $NS-totals}}
                    ---
                    kind: SinkWriter
                    metadata: {name: to-socket}
                    spec: {stream: totals, server: NET_CLIENT, options: {PROTOCOL: TCP, REMOTE_HOST: $NODE, REMOTE_PORT: %d}}
                    """.formatted(dashboard.port()));
            Supplier<List<String>> inKafka = kafka.committed("totals");
            send(0, ORDERS / 2);
            eventually().until(() -> !inKafka.get().isEmpty());
            CompletableFuture<Void> rest = CompletableFuture.runAsync(() -> send(ORDERS / 2, ORDERS), OWN_THREAD);
            Rig.kill(space::pod);
            rest.join();
            for (int partition = 0; partition < 3; partition++) {
                kafka.send("orders", partition, "{\"ts\":\"2026-03-02T00:00:00Z\",\"amount\":0}");
            }

            List<String> expected = totals.entrySet().stream()
                    .map(total -> "{" + total.getKey() + ",\"orders\":" + total.getValue().orders + ",\"amount\":"
                            + total.getValue().amount + "}")
                    .toList();
            eventually().until(() -> inKafka.get().size() >= expected.size());
            assertSame(inKafka.get(), expected);
            List<String> springQl = expected.stream()
                    .map(line -> line.replace("01T", "01 ").replace(":00Z", ":00.000000000"))
                    .toList();
            eventually().untilAsserted(() -> assertSame(new HashSet<>(dashboard.lines()), springQl));
            space.awaitRows("total", expected.size());
            assertThat(space.kubectl("get", "pumps"))
                    .containsPattern("NAME +STATUS +FROM +INTO +ROWS +LAG +ERRORS +AGE")
                    .containsPattern("total +Running +large-orders +totals +" + expected.size() + " +\\d+s +0 ");
            assertThat(space.writer("to-kafka").delivery()).isEqualTo("ExactlyOnce");
            assertThat(space.writer("to-socket").delivery()).isEqualTo("BestEffort");
        }
    }

    private void send(int from, int to) {
        for (int id = from; id < to; id++) {
            Instant time = START.plusMillis(3000 + id * 10L - random.nextInt(3000));
            String country = "c" + random.nextInt(40);
            BigDecimal amount = BigDecimal.valueOf(random.nextInt(5000), 2);
            kafka.send(
                    "orders",
                    id % 3,
                    "{\"id\":" + id + ",\"ts\":\"" + time + "\",\"country\":\"" + country + "\",\"amount\":" + amount
                            + "}");
            if (amount.compareTo(BigDecimal.TEN) >= 0) {
                totals.merge(
                        "\"minute_start\":\"" + Instant.ofEpochSecond(time.getEpochSecond() / 60 * 60)
                                + "\",\"country\":\"" + country + "\"",
                        new Total(1, amount),
                        (sum, one) -> new Total(sum.orders + 1, sum.amount.add(one.amount)));
            }
        }
    }

    @Test
    void aPodWithOneKafkaPumpStaysSmall() {
        Supplier<List<String>> out = copyTenRows();
        String padding = "x".repeat(170);
        for (int id = 10; id < ORDERS; id++) {
            kafka.send("in", 0, "{\"id\":" + id + ",\"note\":\"" + padding + "\"}");
        }
        awaitIds(out, ORDERS);
        long peak = Rig.residentMegabytes(space.pod(), "VmHWM");
        System.out.println("Peak resident memory with one Kafka pump: " + peak + " MB");
        assertThat(peak).isLessThan(200);
    }
}
