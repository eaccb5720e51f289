package io.pumphouse.connector.kafka;

import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.catalog.PrebuiltServer;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.spi.Divisible;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import java.io.IOException;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Kafka, and the services that speak its protocol. */
public final class KafkaConnector implements Divisible {
    private final Map<String, TopicRules.Lessons> lessons = new ConcurrentHashMap<>();
    private final Admins admins = new Admins();
    private final BufferShares buffers;

    public KafkaConnector() {
        this(Runtime.getRuntime().maxMemory() / 4);
    }

    KafkaConnector(long bufferBytes) {
        buffers = new BufferShares(bufferBytes);
    }

    @Override
    public ConnectorSpec spec() {
        return new ConnectorSpec(
                "kafka",
                List.of("kafka10"),
                "Reads and writes the records of a Kafka topic.",
                List.of(Direction.SOURCE, Direction.SINK),
                true,
                true,
                new DeclaredOptions(),
                KafkaColumns.ALL,
                List.of(new PrebuiltServer("KAFKA_SERVER", Map.of()), new PrebuiltServer("KAFKA10_SERVER", Map.of())));
    }

    @Override
    public int number(String split) {
        return Position.partitionOf(split);
    }

    @Override
    public Source openSource(SourceContext context) throws IOException {
        return new KafkaSource(context, admins, buffers);
    }

    @Override
    public Delivery delivery(Direction direction, Options options) {
        return direction == Direction.SINK ? KafkaOptions.delivery(options) : Delivery.EXACTLY_ONCE;
    }

    @Override
    public Sink openSink(SinkContext context) throws IOException {
        lessons.values().removeIf(TopicRules.Lessons::stale);
        String writerAndTopic = context.writer() + " " + context.options().text(KafkaOptions.TOPIC);
        return new KafkaSink(
                context, lessons.computeIfAbsent(writerAndTopic, key -> new TopicRules.Lessons()), admins, buffers);
    }

    /** Loads the client library only when read, so that a runtime which merely looks a connector up does not. */
    private static final class DeclaredOptions extends AbstractList<OptionSpec> {
        @Override
        public OptionSpec get(int index) {
            int own = KafkaOptions.ALL.size();
            return index < own ? KafkaOptions.ALL.get(index) : ClientOptions.ALL.get(index - own);
        }

        @Override
        public int size() {
            return KafkaOptions.ALL.size() + ClientOptions.ALL.size();
        }
    }
}
