package io.pumphouse.connector.kafka;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.RetriableException;

/** Questions about one topic. Each is answered or fails within the connection timeout, and none creates the topic. */
final class Cluster implements AutoCloseable {
    private final ClientSettings settings;
    private final Admin admin;

    Cluster(ClientSettings settings) throws IOException {
        this.settings = settings;
        SeedCheck.run(settings);
        Map<String, Object> config = settings.common();
        config.keySet().retainAll(AdminClientConfig.configNames());
        config.put("default.api.timeout.ms", (int) settings.timeout().toMillis());
        config.put("request.timeout.ms", (int) settings.timeout().toMillis());
        admin = settings.create(() -> Admin.create(config));
    }

    TopicDescription describe() throws IOException {
        String topic = settings.topic();
        return requireNonNull(
                await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
    }

    /** As a read-committed consumer sees them. */
    Map<Integer, Long> offsets(Collection<Integer> partitions, OffsetSpec which) throws IOException {
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        partitions.forEach(partition -> asked.put(new TopicPartition(settings.topic(), partition), which));
        Map<Integer, Long> offsets = new TreeMap<>();
        await(admin.listOffsets(asked, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                        .all())
                .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
        return offsets;
    }

    /** Empty when the broker or its ACLs do not show them. */
    Map<String, String> topicSettings() throws IOException {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, settings.topic());
        try {
            return requireNonNull(
                            await(admin.describeConfigs(List.of(topic)).all()).get(topic))
                    .entries()
                    .stream()
                    .filter(entry -> entry.value() != null)
                    .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value));
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            if (Failures.causedBy(e, RetriableException.class)) {
                throw e;
            }
            return Map.of();
        }
    }

    /** Waits for any transaction that is still ending. */
    Optional<OffsetAndMetadata> committed(String group, TopicPartition partition) throws IOException {
        ListConsumerGroupOffsetsOptions stable = new ListConsumerGroupOffsetsOptions().requireStable(true);
        return Optional.ofNullable(
                await(admin.listConsumerGroupOffsets(group, stable).partitionsToOffsetAndMetadata())
                        .get(partition));
    }

    KafkaFuture<Void> commit(String group, Map<TopicPartition, OffsetAndMetadata> offsets) {
        return admin.alterConsumerGroupOffsets(group, offsets).all();
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private <T> T await(Future<T> answer) throws IOException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw Failures.explain(requireNonNull(e.getCause()), settings);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for Kafka");
        }
    }
}
