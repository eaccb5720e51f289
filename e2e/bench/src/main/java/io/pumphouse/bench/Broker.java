package io.pumphouse.bench;

import io.pumphouse.testkit.kafka.KafkaBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** A Kafka broker that starts when a case first needs it. Its topics, of one partition each, outlast the benchmark. */
final class Broker implements AutoCloseable {
    static final String BATCH_BYTES = Integer.toString(256 << 10);

    private record Running(KafkaBroker server, Admin admin) {}

    private final Path directory;
    private @Nullable Running running;

    Broker(Path directory) {
        this.directory = directory;
    }

    String address() throws IOException {
        return running().server().address();
    }

    /** How many records the topic has had; 0 if it does not exist. */
    long size(String topic) throws IOException {
        if (!exists(topic)) {
            return 0;
        }
        TopicPartition partition = new TopicPartition(topic, 0);
        return await(running()
                        .admin()
                        .listOffsets(Map.of(partition, OffsetSpec.latest()))
                        .partitionResult(partition))
                .offset();
    }

    void createEmpty(String topic) throws IOException {
        if (exists(topic)) {
            delete(topic);
        }
        await(running()
                .admin()
                .createTopics(List.of(new NewTopic(topic, 1, (short) 1)))
                .all());
    }

    /** @param values gives each record's value to its argument */
    void fill(String topic, Consumer<Consumer<String>> values) throws IOException {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", address(), "batch.size", BATCH_BYTES, "linger.ms", "20");
        AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            values.accept(value -> {
                var unused = producer.send(
                        new ProducerRecord<>(topic, value), (sent, error) -> failure.compareAndSet(null, error));
            });
        }
        if (failure.get() != null) {
            throw new IOException("cannot fill the topic " + topic + ": " + failure.get());
        }
    }

    void delete(String topic) throws IOException {
        await(running().admin().deleteTopics(List.of(topic)).all());
    }

    private boolean exists(String topic) throws IOException {
        return await(running().admin().listTopics().names()).contains(topic);
    }

    private static <T> T await(KafkaFuture<T> answer) {
        return answer.toCompletionStage().toCompletableFuture().join();
    }

    private Running running() throws IOException {
        if (running == null) {
            KafkaBroker server = KafkaBroker.in(directory)
                    .heap("1g")
                    .set("log.retention.ms", "-1")
                    .set("log.segment.delete.delay.ms", "0")
                    .start();
            running = new Running(server, Admin.create(Map.of("bootstrap.servers", server.address())));
        }
        return running;
    }

    @Override
    public void close() {
        if (running != null) {
            running.admin().close();
            running.server().stop();
        }
    }
}
