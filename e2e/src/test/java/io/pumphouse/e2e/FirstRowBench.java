package io.pumphouse.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.time.Duration;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.junit.jupiter.api.Test;

/** From the start of {@code kubectl apply} until a reader of committed rows has the new pump's first. */
class FirstRowBench extends ClusterTest {
    private static final int RUNS = 7;

    @Test
    void measure() {
        copyTenRows();
        double[] seconds =
                IntStream.range(0, RUNS).mapToDouble(this::applyAPump).toArray();
        Figures.record(new Figure(
                "apply-to-first-row",
                "Apply of one pump to its first row, on a running runtime; Kafka to Kafka, exactly once",
                "1.5 s",
                Figure.spread("%.2f", " s", seconds),
                Figure.median(seconds) <= 1.5));
    }

    private double applyAPump(int n) {
        kafka.create("out-" + n, 1);
        KafkaConsumer<String, String> out = kafka.consumer("out-" + n);
        assertThat(out.poll(Duration.ofMillis(200))).isEmpty();
        // A user's apply falls anywhere between two of the operator's polls.
        Rig.pause(2000 + 300L * n);
        long start = System.nanoTime();
        space.apply("""
                kind: ForeignStream
                metadata: {name: copies-%1$d}
                spec: {server: kafka, columns: id INTEGER, options: {TOPIC: $NS-out-%1$d}}
                ---
                kind: Pump
                metadata: {name: copy-%1$d}
                spec: {state: Started, sql: INSERT INTO copies_%1$d SELECT STREAM id + %1$d FROM ids}
                """.formatted(n));
        assertThat(out.poll(Duration.ofMinutes(1))).isNotEmpty();
        return (System.nanoTime() - start) / 1e9;
    }
}
