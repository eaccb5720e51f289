package io.pumphouse.bench;

import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** From the moment that an order is due to be sent until a consumer has its result, under a steady flow. */
final class Latency implements Measurement {
    private static final int ROWS_A_MILLISECOND = 10;

    /** These are there at the start. The flow begins once they have given a result. */
    private static final int FIRST_ROWS = 100;

    private static final int WARM_UP_ROWS = 120_000;
    private static final int TIMED_ROWS = 120_000;

    @Override
    public String name() {
        return "latency";
    }

    @Override
    public void measure(Rig rig) throws IOException, InterruptedException {
        LiveRun.Feed feed = LiveRun.Feed.of(rig, FIRST_ROWS + WARM_UP_ROWS + TIMED_ROWS);
        Turns p99 = Turns.take(
                rig, Math.min(rig.settings().repeat, rig.settings().flinkRepeat), side -> run(rig, side, feed));
        if (p99.hasBoth()) {
            Figures.record(new Figure(
                    name(),
                    "Kafka to Kafka at least once, 10,000 rows a second: p99 latency",
                    "no worse than Flink",
                    p99.describe("%.1f", " ms"),
                    p99.ratio() <= 1));
        }
    }

    private static double run(Rig rig, Side side, LiveRun.Feed feed) throws IOException, InterruptedException {
        try (LiveRun run = new LiveRun(rig, "latency", feed);
                var producer = new KafkaProducer<>(
                        Map.of(
                                "bootstrap.servers",
                                rig.broker().address(),
                                "linger.ms",
                                "1000",
                                "batch.size",
                                Broker.BATCH_BYTES),
                        new StringSerializer(),
                        new StringSerializer())) {
            send(producer, run.input, feed.lines().subList(0, FIRST_ROWS));
            run.start(run.command(side), Map.of());
            run.awaitResults(1);
            long began = System.nanoTime();
            Thread flow = new Thread(() -> flow(producer, run.input, feed.lines(), began));
            flow.start();
            try {
                run.finish();
            } finally {
                flow.join();
            }
            double[] millis = timed(run.results, began);
            System.err.printf(
                    Locale.ROOT,
                    "latency, %s: median %.1f ms, p99 %.1f ms, most %.1f ms%n",
                    side.title(),
                    millis[millis.length / 2],
                    millis[millis.length * 99 / 100],
                    millis[millis.length - 1]);
            return millis[millis.length * 99 / 100];
        }
    }

    /** After a hold-up, all that is overdue goes at once. */
    private static void flow(KafkaProducer<String, String> producer, String topic, List<String> lines, long began) {
        for (int next = FIRST_ROWS; next < lines.size(); ) {
            LockSupport.parkNanos(due(next, began) - System.nanoTime());
            int from = next;
            long now = System.nanoTime();
            while (next < lines.size() && due(next, began) <= now) {
                next++;
            }
            send(producer, topic, lines.subList(from, next));
        }
    }

    private static void send(KafkaProducer<String, String> producer, String topic, List<String> lines) {
        for (String line : lines) {
            var unused = producer.send(new ProducerRecord<>(topic, line));
        }
        producer.flush();
    }

    private static long due(long order, long began) {
        return began + Math.floorDiv(order - FIRST_ROWS, ROWS_A_MILLISECOND) * 1_000_000;
    }

    /** In milliseconds, sorted. */
    private static double[] timed(List<LiveRun.Result> results, long began) throws IOException {
        List<Double> millis = new ArrayList<>();
        for (LiveRun.Result result : results) {
            long order = Long.parseLong(Encoding.JSON.read(result.json()).get(0));
            if (order >= FIRST_ROWS + WARM_UP_ROWS) {
                millis.add((result.nanos() - due(order, began)) / 1e6);
            }
        }
        return millis.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    }
}
