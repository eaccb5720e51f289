package io.pumphouse.connector.kafka;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Questions about one topic. Each is answered or fails within the connection timeout, and none creates the topic. */
final class Cluster implements AutoCloseable {
    private final ClientSettings settings;
    private final Admins.Shared shared;
    private final Admin admin;

    Cluster(ClientSettings settings, Admins admins) throws IOException {
        this.settings = settings;
        SeedCheck.run(settings);
        shared = admins.take(Admins.Use.QUESTIONS, settings);
        admin = shared.admin;
    }

    Survey survey() {
        return shared.survey;
    }

    TopicDescription describe() throws IOException {
        String topic = settings.topic();
        return requireNonNull(
                ask(() -> admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
    }

    /** As a read-committed consumer sees them. */
    Map<Integer, Long> offsets(Collection<Integer> partitions, OffsetSpec which) throws IOException {
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        partitions.forEach(partition -> asked.put(new TopicPartition(settings.topic(), partition), which));
        Map<Integer, Long> offsets = new TreeMap<>();
        ask(() -> admin.listOffsets(asked, Survey.COMMITTED).all())
                .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
        return offsets;
    }

    /** Empty when the broker or its ACLs do not show them. */
    Map<String, String> topicSettings() throws IOException {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, settings.topic());
        try {
            return requireNonNull(
                            ask(() -> admin.describeConfigs(List.of(topic)).all())
                                    .get(topic))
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
                ask(() -> admin.listConsumerGroupOffsets(group, stable).partitionsToOffsetAndMetadata())
                        .get(partition));
    }

    @Override
    public void close() {
        shared.close();
    }

    <T> T ask(Supplier<Future<T>> question) throws IOException {
        try {
            shared.turns.acquire();
        } catch (InterruptedException e) {
            throw interrupted();
        }
        try {
            return await(question.get());
        } finally {
            shared.turns.release();
        }
    }

    <T> T await(Future<T> answer) throws IOException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            Throwable failure = requireNonNull(e.getCause());
            if (failure instanceof IOException explained) {
                throw explained;
            }
            if (!Failures.causedBy(failure, UnknownTopicOrPartitionException.class)
                    && !Failures.causedBy(failure, AuthorizationException.class)) {
                shared.retire();
            }
            throw Failures.explain(failure, settings);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted while waiting for Kafka");
    }
}
