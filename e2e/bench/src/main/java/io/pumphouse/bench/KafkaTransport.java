package io.pumphouse.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** JSON from one partition to one partition. The broker is a process of its own, so its CPU is not counted. */
record KafkaTransport(Broker broker, boolean exactlyOnce) implements Transport {

    @Override
    public End source(Input input, long rows) throws IOException {
        String topic = input.id() + "-" + rows;
        if (broker.size(topic) != rows) {
            broker.createEmpty(topic);
            broker.fill(topic, to -> Encoding.JSON.lines(input, rows, to));
        }
        return end(
                broker,
                topic,
                Map.of("PARSER", "JSON"),
                Map.of(
                        "scan.startup.mode", "earliest-offset",
                        "scan.bounded.mode", "latest-offset",
                        "properties.group.id", "flink",
                        "properties.isolation.level", "read_committed",
                        "properties.max.poll.records", "5000"));
    }

    @Override
    public End sink(Path run) throws IOException {
        String topic = topicOf(run);
        broker.createEmpty(topic);
        return end(
                broker,
                topic,
                exactlyOnce ? Map.of("FORMATTER", "JSON") : Map.of("FORMATTER", "JSON", "DELIVERY", "AT_LEAST_ONCE"),
                Map.of(
                        "sink.delivery-guarantee",
                        exactlyOnce ? "exactly-once" : "at-least-once",
                        "sink.transactional-id-prefix",
                        topic,
                        // Flink's own default is more than a broker allows.
                        "properties.transaction.timeout.ms",
                        "900000",
                        "properties.batch.size",
                        Broker.BATCH_BYTES,
                        "properties.linger.ms",
                        "20"));
    }

    static End end(Broker broker, String topic, Map<String, String> pumphouse, Map<String, String> flink)
            throws IOException {
        End end = new End("KAFKA10_SERVER", new HashMap<>(pumphouse), new HashMap<>(flink));
        end.pumphouse().putAll(Map.of("SEED_BROKERS", broker.address(), "TOPIC", topic));
        end.flink()
                .putAll(Map.of(
                        "connector",
                        "kafka",
                        "format",
                        "json",
                        "topic",
                        topic,
                        "properties.bootstrap.servers",
                        broker.address()));
        return end;
    }

    @Override
    public Digest collect(Path run) throws IOException {
        TopicPartition partition = new TopicPartition(topicOf(run), 0);
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                broker.address(),
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest");
        Digest digest = Digest.EMPTY;
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(partition));
            long end = requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
            while (consumer.position(partition) < end) {
                for (ConsumerRecord<String, String> result : consumer.poll(Duration.ofMillis(200))) {
                    digest = digest.plus(Encoding.JSON.read(result.value()));
                }
            }
        }
        broker.delete(partition.topic());
        return digest;
    }

    private static String topicOf(Path run) {
        return run.getFileName().toString();
    }
}
