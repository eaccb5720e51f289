package io.pumphouse.connector.kafka;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/**
 * Asks the leaders of topics where their partitions end. The questions of many readers go in one round of requests, and
 * each is answered or fails by itself.
 */
final class Survey {
    static final ListOffsetsOptions COMMITTED = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);

    /** Just under the time between two looks of a reader, which should find its answer there and fresh. */
    static final Duration DUE = Duration.ofMillis(950);

    private static final Executor AFTER_GATHERING =
            CompletableFuture.delayedExecutor(DUE.toMillis() - 100, TimeUnit.MILLISECONDS, Runnable::run);

    /**
     * A topic as it was a moment ago.
     *
     * @param ends of the chosen partitions, as a read-committed consumer sees them
     * @param leaders how many brokers lead those
     */
    record Outline(Uuid id, Map<Integer, Long> ends, int leaders) {}

    private record Question(String topic, PartitionChoice choice, CompletableFuture<Outline> answer) {}

    private record Described(Question question, TopicDescription topic, List<TopicPartition> partitions) {}

    private final Admin admin;
    private final List<Question> gathered = new ArrayList<>();

    Survey(Admin admin) {
        this.admin = admin;
    }

    Future<Outline> now(String topic, PartitionChoice choice) {
        Question question = new Question(topic, choice, new CompletableFuture<>());
        describe(List.of(question));
        return question.answer();
    }

    synchronized Future<Outline> soon(String topic, PartitionChoice choice) {
        if (gathered.isEmpty()) {
            AFTER_GATHERING.execute(() -> describe(takeGathered()));
        }
        Question question = new Question(topic, choice, new CompletableFuture<>());
        gathered.add(question);
        return question.answer();
    }

    private synchronized List<Question> takeGathered() {
        List<Question> round = List.copyOf(gathered);
        gathered.clear();
        return round;
    }

    private void describe(List<Question> round) {
        Map<String, KafkaFuture<TopicDescription>> topics = admin.describeTopics(
                        round.stream().map(Question::topic).collect(Collectors.toSet()))
                .topicNameValues();
        var unused = KafkaFuture.allOf(topics.values().toArray(KafkaFuture<?>[]::new))
                .toCompletionStage()
                .handle((done, someFailed) -> findEnds(round, topics))
                .exceptionally(failure -> {
                    round.forEach(question -> question.answer().completeExceptionally(failure));
                    return 0;
                });
    }

    /** Returns how many of the questions are still open. */
    private int findEnds(List<Question> round, Map<String, KafkaFuture<TopicDescription>> topics) {
        List<Described> found = new ArrayList<>();
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        for (Question question : round) {
            try {
                TopicDescription topic = valueOf(requireNonNull(topics.get(question.topic())));
                List<TopicPartition> partitions =
                        question.choice().among(topic.name(), topic.partitions().size()).stream()
                                .map(number -> new TopicPartition(topic.name(), number))
                                .toList();
                partitions.forEach(partition -> asked.put(partition, OffsetSpec.latest()));
                found.add(new Described(question, topic, partitions));
            } catch (IOException | RuntimeException e) {
                question.answer().completeExceptionally(e);
            }
        }
        ListOffsetsResult ends = admin.listOffsets(asked, COMMITTED);
        found.forEach(described -> answer(described, ends));
        return found.size();
    }

    private static void answer(Described described, ListOffsetsResult ends) {
        CompletableFuture<Outline> answer = described.question().answer();
        var unused = KafkaFuture.allOf(described.partitions().stream()
                        .map(ends::partitionResult)
                        .toArray(KafkaFuture<?>[]::new))
                .thenApply(done -> outline(described, ends))
                .whenComplete((outline, failure) -> {
                    if (failure == null) {
                        answer.complete(outline);
                    } else {
                        answer.completeExceptionally(failure);
                    }
                });
    }

    private static Outline outline(Described described, ListOffsetsResult found) {
        Map<Integer, Long> ends = new TreeMap<>();
        for (TopicPartition partition : described.partitions()) {
            ends.put(
                    partition.partition(),
                    valueOf(found.partitionResult(partition)).offset());
        }
        long leaders = described.topic().partitions().stream()
                .filter(partition -> ends.containsKey(partition.partition()))
                .map(partition -> partition.leader())
                .distinct()
                .count();
        return new Outline(
                Objects.requireNonNullElse(described.topic().topicId(), Uuid.ZERO_UUID), ends, (int) leaders);
    }

    private static <T> T valueOf(KafkaFuture<T> done) {
        return done.toCompletionStage().toCompletableFuture().join();
    }
}
