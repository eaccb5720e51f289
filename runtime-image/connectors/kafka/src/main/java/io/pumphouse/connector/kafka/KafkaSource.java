package io.pumphouse.connector.kafka;

import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import io.pumphouse.spi.SourceOutput;
import io.pumphouse.spi.SourceOutput.SplitState;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads a topic's committed records. Each partition is a split; it joins no group, and its positions are its own. */
final class KafkaSource implements Source {
    /** Records end a poll or a fetch at once, so long waits only spare an idle reader its waking. */
    private static final Duration IDLE_POLL = Duration.ofSeconds(1);

    private static final int IDLE_FETCH_MILLIS = 4000;

    /** For a reader that pauses partitions: one that resumes must wait out the fetch that is in flight to its broker. */
    private static final int PAUSING_FETCH_MILLIS = 500;

    /** The settings of a consumer that follow the circumstances. */
    private record Fetching(int bytes, int waitMillis) {}

    /** One assigned partition. */
    private static final class Split {
        final TopicPartition partition;
        final String name;
        final String places;
        Position position;
        /** The furthest that the partition is known to reach; in a bounded run, where it finishes. */
        long end;

        SplitState state = SplitState.BEHIND;
        long waitingSince = System.currentTimeMillis();

        Split(TopicPartition partition, Position position, long end) {
            this.partition = partition;
            this.name = partition.toString();
            this.places = "topic " + partition.topic() + " partition " + partition.partition() + " offset ";
            this.position = position;
            this.end = end;
        }
    }

    private final SourceContext context;
    private final ClientSettings settings;
    private final PartitionChoice choice;
    private final RecordReader reader;
    private final Cluster cluster;
    private final TopicView view;
    private final GroupOffsets group;
    private final BufferShares.Share share;
    private volatile KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
    private @Nullable Fetching fetching;
    private final List<Split> splits = new ArrayList<>();
    private final List<String> unchosen = new ArrayList<>();
    private Set<String> paused = Set.of();
    private boolean hasPaused;
    private boolean discovered;
    private boolean reassign;

    KafkaSource(SourceContext context, Admins admins, BufferShares buffers) throws IOException {
        this.context = context;
        settings = new ClientSettings(context.reader(), context.options(), Direction.SOURCE, context.sandbox());
        choice = new PartitionChoice(context.options());
        reader = new RecordReader(context, settings.topic());
        cluster = new Cluster(settings, admins);
        share = buffers.take();
        GroupOffsets offsets = null;
        try {
            view = new TopicView(cluster, settings.topic(), choice);
            view.refresh();
            offsets = new GroupOffsets(settings, admins);
            consumer = newConsumer();
        } catch (IOException | RuntimeException e) {
            try (cluster;
                    share;
                    GroupOffsets unused = offsets) {
                throw e;
            }
        }
        group = offsets;
    }

    private KafkaConsumer<ByteBuffer, ByteBuffer> newConsumer() throws IOException {
        fetching = fittingFetching();
        Map<String, Object> config = settings.common();
        config.put("isolation.level", "read_committed");
        config.put("auto.offset.reset", "none");
        config.put("enable.auto.commit", false);
        config.put("allow.auto.create.topics", false);
        config.put("fetch.max.bytes", fetching.bytes());
        config.putIfAbsent("fetch.max.wait.ms", fetching.waitMillis());
        return settings.create(
                () -> new KafkaConsumer<>(config, new ByteBufferDeserializer(), new ByteBufferDeserializer()));
    }

    private Fetching fittingFetching() {
        long wait = hasPaused ? PAUSING_FETCH_MILLIS : IDLE_FETCH_MILLIS;
        return new Fetching(fittingFetchBytes(), (int) Math.min(wait, settings.number("request.timeout.ms") / 2));
    }

    /** A consumer holds an answer from each leader, while rows still refer to the one before. */
    private int fittingFetchBytes() {
        long most = settings.number("fetch.max.bytes");
        return (int)
                (settings.isSet("fetch.max.bytes")
                        ? most
                        : Math.min(most, Long.highestOneBit(share.bytes() / (2L * view.leaders()))));
    }

    /** A consumer's settings are fixed, so others take another consumer. Positions are kept here, not in it. */
    private void refitConsumer() throws IOException {
        if (!fittingFetching().equals(fetching)) {
            KafkaConsumer<ByteBuffer, ByteBuffer> unfit = consumer;
            consumer = newConsumer();
            reassign = true;
            unfit.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @Override
    public Map<String, String> discover(Map<String, String> known, boolean first) throws IOException {
        view.follow();
        if (discovered) {
            for (Split split : splits) {
                view.checkSameTopic(split.partition.partition(), split.position);
                if (!context.bounded()) {
                    split.end = Math.max(split.end, view.end(split.partition.partition()));
                }
            }
            if (context.bounded()) {
                return Map.of();
            }
        }
        discovered = true;
        List<Integer> added = view.partitions().stream()
                .filter(partition -> !known.containsKey(partition(partition).toString()))
                .toList();
        Map<String, String> found = new LinkedHashMap<>();
        if (!added.isEmpty()) {
            startOffsets(added, first)
                    .forEach((partition, offset) -> found.put(
                            partition(partition).toString(),
                            view.position(offset).toString()));
        }
        return found;
    }

    private Map<Integer, Long> startOffsets(List<Integer> partitions, boolean first) throws IOException {
        if (!first) {
            return view.offsetsAt(StartPosition.EARLIEST, partitions);
        }
        if (context.start() != null) {
            return view.offsetsAt(context.start(), partitions);
        }
        long offset = context.options().integer(KafkaOptions.STARTING_OFFSET);
        return offset >= 0
                ? view.offsetsAt(offset, partitions)
                : view.offsetsAt(StartPosition.parse(context.options().text(KafkaOptions.STARTING_TIME)), partitions);
    }

    @Override
    public void assign(String split, String stored) throws IOException {
        int partition = Position.partitionOf(split);
        if (!choice.includes(partition)) {
            unchosen.add(split);
            return;
        }
        Position position = Position.parse(stored);
        view.checkSameTopic(partition, position);
        if (position.offset() > view.end(partition)) {
            view.refresh();
            if (position.offset() > view.end(partition)) {
                throw view.gap(partition, position);
            }
        }
        splits.add(new Split(partition(partition), position, view.end(partition)));
        reassign = true;
    }

    @Override
    public void fetch(SourceOutput output, Duration wait) throws IOException {
        group.publish();
        unchosen.forEach(split -> output.report(split, SplitState.FINISHED));
        unchosen.clear();
        try {
            refitConsumer();
            applyAssignment();
            splits.forEach(split -> reportState(split, output));
            if (splits.stream().allMatch(split -> split.state == SplitState.FINISHED)) {
                output.lag(Duration.ZERO);
                output.end();
                return;
            }
            ConsumerRecords<ByteBuffer, ByteBuffer> records = consumer.poll(wait);
            for (Split split : splits) {
                emit(split, records, output);
            }
            output.lag(lag());
        } catch (WakeupException e) {
            // Nothing was read, as the caller asked.
        } catch (OffsetOutOfRangeException e) {
            Split split = splits.stream()
                    .filter(candidate -> e.partitions().contains(candidate.partition))
                    .findFirst()
                    .orElseThrow();
            throw view.gap(split.partition.partition(), split.position);
        } catch (KafkaException e) {
            throw Failures.explain(e, settings);
        }
    }

    private void applyAssignment() {
        if (reassign) {
            reassign = false;
            Set<TopicPartition> before = consumer.assignment();
            consumer.assign(splits.stream().map(split -> split.partition).toList());
            for (Split split : splits) {
                if (!before.contains(split.partition)) {
                    consumer.seek(split.partition, split.position.offset());
                }
                boolean read = split.state != SplitState.FINISHED && !paused.contains(split.name);
                if (read) {
                    consumer.resume(List.of(split.partition));
                } else {
                    consumer.pause(List.of(split.partition));
                }
            }
        }
    }

    private void emit(Split split, ConsumerRecords<ByteBuffer, ByteBuffer> polled, SourceOutput output) {
        // It also moves past transaction markers and aborted records, which give no rows.
        OffsetAndMetadata next = polled.nextOffsets().get(split.partition);
        if (next == null) {
            return;
        }
        long limit = context.bounded() ? split.end : Long.MAX_VALUE;
        RowBuffer rows = output.buffer();
        rows.describePlacesAs(split.places);
        long newest = -1;
        for (ConsumerRecord<ByteBuffer, ByteBuffer> record : polled.records(split.partition)) {
            if (record.offset() < limit) {
                reader.read(record, rows);
                newest = record.timestamp();
            }
        }
        if (!context.bounded()) {
            split.end = Math.max(
                    split.end,
                    next.offset() + consumer.currentLag(split.partition).orElse(0));
        }
        split.position = view.position(Math.min(next.offset(), limit));
        updateState(split);
        if (newest >= 0) {
            split.waitingSince = newest;
        }
        output.emit(split.name, rows, split.position.toString(), split.state);
    }

    private void reportState(Split split, SourceOutput output) {
        if (updateState(split)) {
            output.report(split.name, split.state);
        }
    }

    private boolean updateState(Split split) {
        SplitState atEnd = context.bounded() ? SplitState.FINISHED : SplitState.CAUGHT_UP;
        SplitState state = split.position.offset() < split.end ? SplitState.BEHIND : atEnd;
        if (state == split.state) {
            return false;
        }
        if (state == SplitState.FINISHED) {
            consumer.pause(List.of(split.partition));
        }
        split.state = state;
        split.waitingSince = System.currentTimeMillis();
        return true;
    }

    private Duration lag() {
        long now = System.currentTimeMillis();
        long oldest = now;
        for (Split split : splits) {
            if (split.state == SplitState.BEHIND) {
                oldest = Math.min(oldest, split.waitingSince);
            }
        }
        return Duration.ofMillis(now - oldest);
    }

    @Override
    public void pause(Set<String> names) {
        paused = Set.copyOf(names);
        hasPaused |= !names.isEmpty() && splits.size() > 1;
        reassign = true;
    }

    @Override
    public void acknowledge(Map<String, String> positions) {
        positions.forEach((split, position) -> group.set(
                partition(Position.partitionOf(split)), Position.parse(position).offset()));
        group.publish();
    }

    @Override
    public Delivery delivery() {
        return Delivery.EXACTLY_ONCE;
    }

    @Override
    public Optional<Duration> idleWait() {
        return Optional.of(IDLE_POLL);
    }

    @Override
    public void wakeUp() {
        consumer.wakeup();
    }

    @Override
    public void close() {
        try (cluster;
                share;
                group) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private TopicPartition partition(int number) {
        return new TopicPartition(settings.topic(), number);
    }
}
