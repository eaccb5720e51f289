package io.pumphouse.bench;

import io.pumphouse.bench.Transport.End;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** An engine that filters orders from topic to topic, at least once, until it is stopped; and when each result came. */
final class LiveRun implements AutoCloseable {
    private static final int LEAST_PRICE = 100;
    private static final String SELECTED = " order_id, customer, price FROM orders WHERE price >= " + LEAST_PRICE;
    private static final Query QUERY = new Query(
            "order_id BIGINT, customer VARCHAR(16), price DECIMAL(10,2)",
            "SELECT STREAM" + SELECTED,
            "SELECT" + SELECTED);
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** Orders as JSON, and what must come of them. */
    record Feed(Orders orders, List<String> lines, Digest expected) {
        static Feed of(Rig rig, int rows) throws IOException {
            Orders orders = new Orders(rig.settings().seed, Set.of());
            List<String> lines = new ArrayList<>();
            Encoding.JSON.lines(orders, rows, lines::add);
            Digest expected = Digest.EMPTY;
            for (String line : lines) {
                List<String> order = Encoding.JSON.read(line);
                if (Double.parseDouble(order.get(6)) >= LEAST_PRICE) {
                    expected = expected.plus(List.of(order.get(0), order.get(2), order.get(6)));
                }
            }
            return new Feed(orders, lines, expected);
        }
    }

    record Result(String json, long nanos) {}

    final Path folder;
    final String input;
    final String output;
    final List<Result> results = new ArrayList<>();

    private final Rig rig;
    private final Feed feed;
    private final KafkaConsumer<String, String> consumer;
    private Usage.@Nullable Meter engine;

    LiveRun(Rig rig, String name, Feed feed) throws IOException {
        this.rig = rig;
        this.feed = feed;
        folder = rig.newRun(name);
        input = folder.getFileName() + "-in";
        output = folder.getFileName() + "-out";
        rig.broker().createEmpty(input);
        rig.broker().createEmpty(output);
        consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", rig.broker().address(), "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer());
        TopicPartition only = new TopicPartition(output, 0);
        consumer.assign(List.of(only));
        // Connects now, so that no result waits for it.
        consumer.position(only);
    }

    /** Flink is set up as for low latency: its buffers time out after 1 ms, and its producer does not linger. */
    List<String> command(Side side) throws IOException {
        End source = KafkaTransport.end(
                rig.broker(),
                input,
                Map.of("PARSER", "JSON"),
                Map.of("scan.startup.mode", "earliest-offset", "properties.group.id", "flink"));
        End sink = KafkaTransport.end(
                rig.broker(),
                output,
                Map.of("FORMATTER", "JSON", "DELIVERY", "AT_LEAST_ONCE"),
                Map.of("sink.delivery-guarantee", "at-least-once", "properties.linger.ms", "0"));
        Case job = new Case("live", "live", QUERY, List.of(feed.orders()), new Topics(source, sink), 0);
        List<String> command = new ArrayList<>(side.prepare(job, 0, folder));
        if (side == Side.FLINK) {
            command.add(1, FlinkJob.flag("execution.buffer-timeout.interval", "1 ms"));
        } else {
            command.remove("--once");
        }
        return command;
    }

    private record Topics(End from, End into) implements Transport {
        @Override
        public End source(Input input, long rows) {
            return from;
        }

        @Override
        public End sink(Path run) {
            return into;
        }

        @Override
        public Digest collect(Path run) {
            throw new IllegalStateException("a live run's results are taken as they come");
        }
    }

    /** Returns the moment of the start. */
    long start(List<String> command, Map<String, String> environment) throws IOException {
        long now = System.nanoTime();
        engine = Usage.start(command, environment, folder);
        return now;
    }

    void awaitResults(long count) throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (results.size() < count) {
            if (engine == null || !engine.isAlive() || System.nanoTime() > deadline) {
                throw new IOException("only " + results.size() + " of " + count + " results came; see " + folder);
            }
            ConsumerRecords<String, String> records = consumer.poll(Duration.ofMillis(500));
            long now = System.nanoTime();
            for (ConsumerRecord<String, String> record : records) {
                results.add(new Result(record.value(), now));
            }
        }
    }

    /** Waits for all results, fails unless they are the right ones, and removes the run's topics and folder. */
    void finish() throws IOException, InterruptedException {
        awaitResults(feed.expected().count());
        stop();
        Digest digest = Digest.EMPTY;
        for (Result result : results) {
            digest = digest.plus(Encoding.JSON.read(result.json()));
        }
        if (!digest.equals(feed.expected())) {
            throw new IOException("the results are " + digest + ", and not " + feed.expected() + "; see " + folder);
        }
        rig.broker().delete(input);
        rig.broker().delete(output);
        rig.discard(folder);
    }

    private void stop() throws IOException, InterruptedException {
        Usage.Meter running = engine;
        engine = null;
        if (running != null) {
            running.stop();
            running.await();
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        if (engine != null) {
            engine.stop();
        }
    }
}
