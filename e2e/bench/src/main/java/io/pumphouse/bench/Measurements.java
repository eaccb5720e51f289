package io.pumphouse.bench;

import static io.pumphouse.bench.Case.Effort.FEWER_ROWS_AND_RUNS;
import static io.pumphouse.bench.Case.Effort.FEWER_RUNS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Everything that {@code --case} can choose, in the order in which it runs. */
final class Measurements {
    private Measurements() {}

    static List<Measurement> all(Rig rig) throws IOException {
        List<Measurement> all = new ArrayList<>(throughput(rig));
        all.addAll(Nexmark.of(rig.settings().seed).measurements());
        all.add(new ManyKeys());
        all.add(new Validation());
        all.add(new Latency());
        all.add(new FirstRow());
        return all;
    }

    private static List<Case> throughput(Rig rig) {
        List<Input> orders = List.of(rig.orders());
        Transport json = new FileTransport(Encoding.JSON);
        Transport csv = new FileTransport(Encoding.CSV);
        Transport kafka = new KafkaTransport(rig.broker(), false);
        Transport exactKafka = new KafkaTransport(rig.broker(), true);
        return List.of(
                new Case("json", "JSON file, filter", Query.FILTER, orders, json, 8).on(Side.values()),
                new Case("window", "JSON file, tumbling window", Query.TUMBLE, orders, json, 8),
                new Case("csv", "CSV file, filter", Query.FILTER, orders, csv, 6),
                new Case("sliding", "Sliding window", Query.slidingAverage(1), orders, json, 15).with(FEWER_RUNS),
                // To compare with the row above: a longer window should cost hardly more.
                new Case("sliding-long", "Sliding window of ten minutes", Query.slidingAverage(10), orders, json, 0)
                        .on(Side.PUMPHOUSE)
                        .with(FEWER_RUNS),
                new Case("join", "Windowed join", Query.JOIN, orders, json, 6).with(FEWER_RUNS),
                new Case("workers", "Tumbling window, two workers", Query.TUMBLE, orders, json, 0)
                        .withWorkers(2)
                        .with(FEWER_ROWS_AND_RUNS),
                new Case("kafka", "Kafka to Kafka, at least once", Query.FILTER, orders, kafka, 2.5),
                new Case("kafka-exact", "Kafka to Kafka, exactly once", Query.FILTER, orders, exactKafka, 2));
    }
}
