package io.pumphouse.connector.kafka;

import static org.awaitility.Awaitility.await;

import io.pumphouse.testkit.Ports;
import io.pumphouse.testkit.kafka.KafkaBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A topic of its own for one test, on the broker that all share, read and written with Kafka's own clients. */
final class TestTopic {
    static final String PASSWORD = "open-5esame";
    static final KafkaBroker BROKER = startBroker();
    static final Admin ADMIN = Admin.create(client(Map.of()));

    final String name = "t-" + UUID.randomUUID();
    final TopicPartition first = new TopicPartition(name, 0);

    private static KafkaBroker startBroker() {
        try {
            return KafkaBroker.in(Files.createTempDirectory(Path.of("target"), "broker"))
                    .user("ann", PASSWORD)
                    .tlsPort(Ports.free())
                    .authorizer()
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static KafkaProducer<String, String> producer(Map<String, Object> more) {
        return new KafkaProducer<>(client(more), new StringSerializer(), new StringSerializer());
    }

    private static Map<String, Object> client(Map<String, Object> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.put("bootstrap.servers", BROKER.address());
        return settings;
    }

    TestTopic create(int partitions, Map<String, String> settings) {
        NewTopic topic = new NewTopic(name, partitions, (short) 1).configs(settings);
        ADMIN.createTopics(List.of(topic))
                .all()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        awaitPartition(partitions - 1);
        return this;
    }

    void awaitPartition(int partition) {
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> !ADMIN.listOffsets(Map.of(new TopicPartition(name, partition), OffsetSpec.latest()))
                        .all()
                        .get()
                        .isEmpty());
    }

    /** With more options as names and values in turn. */
    Map<String, String> options(String... more) {
        Map<String, String> options = new HashMap<>(Map.of("SEED_BROKERS", BROKER.address(), "TOPIC", name));
        for (int i = 0; i < more.length; i += 2) {
            options.put(more[i], more[i + 1]);
        }
        return options;
    }

    Map<String, String> login(String password) {
        return options("SEED_BROKERS", BROKER.saslAddress(), "USER_NAME", "ann", "PASSWORD", password);
    }

    void produce(int partition, List<String> values) {
        send(values.stream()
                .map(value -> new ProducerRecord<String, String>(name, partition, null, value))
                .toList());
    }

    void send(List<ProducerRecord<String, String>> records) {
        try (KafkaProducer<String, String> producer = producer(Map.of())) {
            records.forEach(record -> {
                var unused = producer.send(record);
            });
        }
    }

    List<String> committedValues() {
        return committed().stream().map(ConsumerRecord::value).toList();
    }

    List<ConsumerRecord<String, String>> committed() {
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                client(Map.of("isolation.level", "read_committed", "auto.offset.reset", "earliest")),
                new StringDeserializer(),
                new StringDeserializer());
        try {
            consumer.assign(List.of(first));
            long end = consumer.endOffsets(List.of(first)).get(first);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            while (consumer.position(first) < end) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
            return records;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
