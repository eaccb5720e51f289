package io.pumphouse.connector.kafka;

import io.pumphouse.spi.Marker;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedForMessageFormatException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * One transaction a round. Each carries its marker as the metadata of a group offset, {@code STATE_ID:SEQUENCE}, which
 * Kafka commits or aborts together with the records.
 */
final class Transactions {
    private final Producer<byte[], byte[]> producer;
    private final ClientSettings settings;
    private final TopicPartition anchor;
    private final String group;
    private @Nullable Marker newest;
    private boolean open;

    Transactions(Producer<byte[], byte[]> producer, ClientSettings settings) {
        this.producer = producer;
        this.settings = settings;
        this.anchor = new TopicPartition(settings.topic(), 0);
        // No resource's name has an underscore, so this is no reader's group.
        this.group = settings.id() + "_marker";
    }

    /** Why a failure of {@link #recover} means that this broker or user will never have transactions. */
    static Optional<String> whyImpossible(Throwable failure, ClientSettings settings) {
        // The producer reports a marker that the topic's ACLs deny in words only.
        boolean topicDenied = Failures.causes(failure)
                .anyMatch(cause -> String.valueOf(cause.getMessage()).contains("Topic authorization failed"));
        if (topicDenied || Failures.causedBy(failure, AuthorizationException.class)) {
            return Optional.of("ACLs allow no transactions: they need WRITE on transactional id " + settings.id()
                    + ", and READ on group " + settings.id() + "_marker and on the topic");
        }
        return isUnsupported(failure) ? Optional.of("the broker offers no transactions") : Optional.empty();
    }

    static boolean isUnsupported(Throwable failure) {
        return Failures.causedBy(failure, UnsupportedVersionException.class)
                || Failures.causedBy(failure, UnsupportedForMessageFormatException.class);
    }

    /** Fences earlier writers and ends what they left open. Then it tries a marker, so that a missing ACL shows now. */
    Optional<Marker> recover(Cluster cluster) throws IOException {
        try {
            producer.initTransactions();
            Optional<Marker> committed = cluster.committed(group, anchor)
                    .map(OffsetAndMetadata::metadata)
                    .flatMap(Transactions::parse);
            send(new Marker("trial", 0));
            producer.abortTransaction();
            open = false;
            newest = committed.orElse(null);
            return committed;
        } catch (TimeoutException e) {
            throw new IOException(
                    "Kafka started no transaction in time; if it has fewer brokers than its"
                            + " transaction.state.log.replication.factor, lower that or set DELIVERY to AT_LEAST_ONCE",
                    e);
        } catch (KafkaException e) {
            throw Failures.explain(e, settings);
        }
    }

    void begin() {
        if (!open) {
            producer.beginTransaction();
            open = true;
        }
    }

    void mark(Marker marker) {
        if (open || !marker.equals(newest)) {
            send(marker);
            newest = marker;
        }
    }

    void commit() {
        if (open) {
            producer.commitTransaction();
            open = false;
        }
    }

    @SuppressWarnings("removal") // The other way to name a group is to build a consumer that is never used.
    private void send(Marker marker) {
        begin();
        producer.sendOffsetsToTransaction(
                Map.of(anchor, new OffsetAndMetadata(0, marker.stateId() + ":" + marker.sequence())),
                new ConsumerGroupMetadata(group));
    }

    /** A tool that resets the group's offsets leaves no metadata. */
    private static Optional<Marker> parse(String metadata) {
        int colon = metadata.lastIndexOf(':');
        return colon < 0
                ? Optional.empty()
                : Optional.of(new Marker(metadata.substring(0, colon), Long.parseLong(metadata.substring(colon + 1))));
    }
}
