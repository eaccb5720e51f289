package io.pumphouse.e2e.rig;

import io.pumphouse.testkit.kafka.KafkaBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The real broker that all tests share, as one test sees it: with its own user, and topics named after its namespace. */
public final class Kafka implements AutoCloseable {
    public static final KafkaBroker BROKER = start();

    private final Space space;
    private final Admin admin = Admin.create(settings(Map.of()));
    private final KafkaProducer<String, String> producer = new KafkaProducer<>(
            settings(Map.of(
                    "linger.ms",
                    "20",
                    "batch.size",
                    "262144",
                    "delivery.timeout.ms",
                    "900000",
                    "max.block.ms",
                    "900000")),
            new StringSerializer(),
            new StringSerializer());
    private final List<KafkaConsumer<String, String>> consumers = new ArrayList<>();

    private static KafkaBroker start() {
        try {
            return KafkaBroker.in(Files.createTempDirectory(Path.of("target"), "kafka"))
                    .host(Rig.NODE)
                    .user("unused", "unused")
                    .heap("512m")
                    .set("auto.create.topics.enable", "false")
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Properties settings(Map<String, String> more) {
        Properties settings = new Properties();
        settings.put("bootstrap.servers", BROKER.address());
        settings.putAll(more);
        return settings;
    }

    /** Applies the ForeignServer "kafka", which logs in with the Secret "kafka-login". */
    public Kafka(Space space, String password) {
        this.space = space;
        setPassword(password);
        space.apply("""
                kind: ForeignServer
                metadata: {name: kafka}
                spec:
                  type: kafka
                  options: {SEED_BROKERS: "%s", SASL_MECHANISM: SCRAM-SHA-256, USER_NAME: $NS, PARSER: json, FORMATTER: json}
                  optionsFrom: [{secretRef: {name: kafka-login}}]
                """.formatted(BROKER.saslAddress()));
    }

    /** In the broker, and then in the Secret. */
    public void setPassword(String password) {
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                        space.name, new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), password)))
                .all()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        setSecret(password);
    }

    /** Not by {@code apply}, which would copy it into an annotation. */
    public void setSecret(String password) {
        space.tryApply(
                        "{apiVersion: v1, kind: Secret, metadata: {name: kafka-login}, stringData: {PASSWORD: \""
                                + password + "\"}}",
                        "--server-side")
                .orFail();
    }

    public void create(String topic, int partitions) {
        admin.createTopics(List.of(new NewTopic(name(topic), partitions, (short) 1)))
                .all()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    public void expire(String topic, long before) {
        producer.flush();
        admin.deleteRecords(Map.of(new TopicPartition(name(topic), 0), RecordsToDelete.beforeOffset(before)))
                .all()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    public void send(String topic, int partition, String value) {
        var unused = producer.send(new ProducerRecord<>(name(topic), partition, null, value));
    }

    /** Rows of the form {"id":N}. */
    public void sendIds(String topic, int from, int to) {
        IntStream.range(from, to).forEach(id -> send(topic, 0, "{\"id\":" + id + "}"));
        producer.flush();
    }

    /** A reader of committed rows, at the start of the topic. */
    public KafkaConsumer<String, String> consumer(String topic) {
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                settings(Map.of(
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "earliest",
                        "max.poll.records",
                        "50000")),
                new StringDeserializer(),
                new StringDeserializer());
        consumers.add(consumer);
        consumer.assign(consumer.partitionsFor(name(topic)).stream()
                .map(partition -> new TopicPartition(name(topic), partition.partition()))
                .toList());
        return consumer;
    }

    /** Gives every committed value so far, each time that it is asked. */
    public Supplier<List<String>> committed(String topic) {
        KafkaConsumer<String, String> consumer = consumer(topic);
        List<String> values = new ArrayList<>();
        return () -> {
            for (int before = -1; before < values.size(); ) {
                before = values.size();
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
            }
            return values;
        };
    }

    private String name(String topic) {
        return space.name + "-" + topic;
    }

    @Override
    public void close() {
        consumers.forEach(KafkaConsumer::close);
        producer.close();
        admin.close();
    }
}
