package io.pumphouse.connector.kafka;

import static java.util.Objects.requireNonNull;

import io.pumphouse.connector.kafka.TopicRules.Lessons;
import io.pumphouse.connector.kafka.TopicRules.Shape;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Guarantee;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.batch.Batch;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Writes rows to a topic: in transactions where the broker and its ACLs allow, and otherwise at least once. */
final class KafkaSink implements Sink {
    private static final long LARGEST_BATCH = 256 * 1024;
    private static final long SMALLEST_BATCH = 4 * 1024;
    private static final int DEFAULT_REQUEST_BYTES = 1 << 20;
    private static final int RETRY_MILLIS = 5000;
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(1);

    /** More than this between two pauses is heavy traffic, which is worth batching. */
    private static final long LIGHT_BURST_BYTES = 64 * 1024;

    private final ClientSettings settings;
    private final RecordWriter writer;
    private final Lessons lessons;
    private final Cluster cluster;
    private final BufferShares.Share share;
    private final TopicRules rules;
    private final Map<String, Object> config;
    private final AtomicReference<@Nullable Exception> sendFailure = new AtomicReference<>();
    private KafkaProducer<byte[], byte[]> producer;
    private @Nullable Transactions transactions;
    private Delivery delivery;
    private int partitions;
    private long unflushedBytes;
    private long burstBytes;

    KafkaSink(SinkContext context, Lessons lessons, Admins admins, BufferShares buffers) throws IOException {
        this.lessons = lessons;
        delivery = KafkaOptions.delivery(context.options());
        settings = new ClientSettings(context.writer(), context.options(), Direction.SINK, context.sandbox());
        writer = new RecordWriter(context, settings.topic());
        config = settings.common();
        config.put("max.block.ms", settings.timeout().toMillis());
        config.putIfAbsent("delivery.timeout.ms", (int)
                Math.min(Integer.MAX_VALUE, number("request.timeout.ms") + number("linger.ms") + RETRY_MILLIS));
        config.putIfAbsent("max.request.size", DEFAULT_REQUEST_BYTES);
        cluster = new Cluster(settings, admins);
        share = buffers.take();
        try {
            partitions = findOrCreateTopic();
            rules = new TopicRules(
                    cluster.topicSettings(),
                    Math.min(number("max.request.size"), number("buffer.memory")),
                    !config.getOrDefault("compression.type", "none").equals("none"),
                    lessons);
            // Every partition holds a batch open while another is in flight, and all must fit the buffer.
            long each = Math.max(SMALLEST_BATCH, bufferBytes() / (2L * partitions));
            config.putIfAbsent("batch.size", (int) Math.min(rules.largest(), Math.min(LARGEST_BATCH, each)));
            if (delivery.guarantee() == Guarantee.AT_LEAST_ONCE) {
                producer = newProducer(Map.of());
            } else {
                producer = newProducer(Map.of("transactional.id", settings.id()));
                transactions = new Transactions(producer, settings);
            }
        } catch (IOException | RuntimeException e) {
            cluster.close();
            share.close();
            throw e;
        }
    }

    /** Asking as a producer creates a missing topic, on brokers that are set to do so. */
    private int findOrCreateTopic() throws IOException {
        try {
            return cluster.describe().partitions().size();
        } catch (IOException missing) {
            if (!Failures.causedBy(missing, UnknownTopicOrPartitionException.class)) {
                throw missing;
            }
            try (KafkaProducer<byte[], byte[]> asker = newProducer(Map.of("enable.idempotence", false))) {
                return asker.partitionsFor(settings.topic()).size();
            } catch (KafkaException e) {
                missing.addSuppressed(e);
                throw missing;
            }
        }
    }

    @Override
    public Optional<Marker> recover(@Nullable String prepared) throws IOException {
        if (transactions == null) {
            return Optional.empty();
        }
        try {
            return transactions.recover(cluster);
        } catch (IOException e) {
            delivery = new Delivery(
                    Guarantee.AT_LEAST_ONCE,
                    Transactions.whyImpossible(e, settings).orElseThrow(() -> e));
            transactions = null;
            producer.close(CLOSE_WAIT);
            // Such a broker may lack idempotence too, and then only one request at a time keeps the order.
            producer = newProducer(
                    Transactions.isUnsupported(e)
                            ? Map.of("enable.idempotence", false, "max.in.flight.requests.per.connection", 1)
                            : Map.of());
            return Optional.empty();
        }
    }

    @Override
    public Delivery delivery() {
        return delivery;
    }

    @Override
    public void write(Batch batch, Refusals refusals) throws IOException {
        boolean recounted = false;
        // The producer keeps to buffer.memory by itself, but that cannot shrink, and it also limits a record's size.
        long mostUnflushed = bufferBytes() < number("buffer.memory") ? bufferBytes() : Long.MAX_VALUE;
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            try {
                ProducerRecord<byte[], byte[]> record = writer.record(batch, row);
                if (isBeyondLastPartition(record) && !recounted) {
                    partitions = cluster.describe().partitions().size();
                    recounted = true;
                }
                send(record);
                if (unflushedBytes >= mostUnflushed) {
                    sendAll();
                }
            } catch (BadValueException e) {
                refusals.refuse(row, e.getMessage());
            }
        }
    }

    private boolean isBeyondLastPartition(ProducerRecord<?, ?> record) {
        return record.partition() != null && record.partition() >= partitions;
    }

    private void send(ProducerRecord<byte[], byte[]> record) throws IOException {
        if (isBeyondLastPartition(record)) {
            throw new BadValueException("KAFKA_PARTITION is " + record.partition() + ", but topic " + settings.topic()
                    + " has partitions 0 to " + (partitions - 1));
        }
        Shape shape = Shape.of(record);
        rules.check(shape);
        // Checked for each record: once the brokers are gone, every further send would wait out its own timeout.
        throwIfSendFailed();
        unflushedBytes += shape.size();
        burstBytes += shape.size();
        try {
            if (transactions != null) {
                transactions.begin();
            }
            var unused = producer.send(record, (sent, failure) -> {
                if (failure != null) {
                    lessons.learn(shape, failure);
                    sendFailure.compareAndSet(null, failure);
                }
            });
        } catch (KafkaException e) {
            throw Failures.explain(e, settings);
        }
    }

    /** Light traffic goes at once. The rest, and what a transaction hides anyway, goes when {@code linger.ms} is up. */
    @Override
    public void flush() throws IOException {
        if (transactions == null && burstBytes <= LIGHT_BURST_BYTES && !settings.isSet("linger.ms")) {
            sendAll();
        }
        burstBytes = 0;
        throwIfSendFailed();
    }

    private void sendAll() throws IOException {
        try {
            producer.flush();
        } catch (KafkaException e) {
            throw Failures.explain(e, settings);
        }
        unflushedBytes = 0;
        throwIfSendFailed();
    }

    private long bufferBytes() {
        long most = number("buffer.memory");
        return settings.isSet("buffer.memory") ? most : Math.min(most, share.bytes());
    }

    @Override
    public String prepare(Marker marker, boolean last) throws IOException {
        sendAll();
        try {
            if (transactions != null) {
                transactions.mark(marker);
            }
            return "";
        } catch (KafkaException e) {
            throw Failures.explain(e, settings);
        }
    }

    @Override
    public void commit() throws IOException {
        try {
            if (transactions != null) {
                transactions.commit();
            }
        } catch (KafkaException e) {
            throw Failures.explain(e, settings);
        }
    }

    /** The short wait lets the producer abort its transaction, which would otherwise block the topic's readers. */
    @Override
    public void close() {
        try (cluster;
                share) {
            producer.close(CLOSE_WAIT);
        }
    }

    private void throwIfSendFailed() throws IOException {
        Exception failure = sendFailure.get();
        if (failure != null) {
            throw Failures.explain(failure, settings);
        }
    }

    private KafkaProducer<byte[], byte[]> newProducer(Map<String, Object> more) throws IOException {
        Map<String, Object> all = new HashMap<>(config);
        all.putAll(more);
        return settings.create(() -> new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    private long number(String setting) {
        return ((Number) requireNonNull(config.get(setting))).longValue();
    }
}
