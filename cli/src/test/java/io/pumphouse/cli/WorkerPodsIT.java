package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.MaskedLog;
import io.pumphouse.cli.run.Job;
import io.pumphouse.cli.run.PlannedJob;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.testkit.kafka.KafkaBroker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** A keyed window and a join read six partitions, while the runtime's processes are killed and their number changes. */
class WorkerPodsIT {
    private static final int PARTITIONS = 6;
    private static final int CITIES = 53;
    private static final long START = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();
    private static final long MILLIS_APART = 100;
    private static final int JOINED_BACK = 301;
    private static final MemberId COUNT = MemberId.pump("shop", "count-first");
    private static final String SECRET = "planted-5ecret-value";

    private static final String MANIFESTS = """
            apiVersion: v1
            kind: Secret
            metadata: {name: login}
            stringData: {client.rack: $SECRET}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignServer
            metadata: {name: kafka}
            spec: {type: kafka, options: {SEED_BROKERS: "$BROKER"}, optionsFrom: [secretRef: {name: login}]}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: orders}
            spec:
              server: kafka
              columns: ts TIMESTAMP, city INTEGER, id INTEGER
              rowtime: {column: ts, idleAfter: 1h}
              options: {TOPIC: orders, PARSER: csv, STARTING_TIME: EARLIEST}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: totals}
            spec: {server: kafka, columns: "city INTEGER, total BIGINT", options: {TOPIC: totals, FORMATTER: csv}}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: pairs}
            spec: {server: FILE_SERVER, columns: "id INTEGER, earlier INTEGER", options: {DIRECTORY: pairs, FORMATTER: csv}}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: Pump
            metadata: {name: add}
            spec:
              state: Started
              sql: INSERT INTO totals SELECT STREAM city, SUM(id) FROM orders AS o GROUP BY FLOOR(o.ROWTIME TO MINUTE), city
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: Pump
            metadata: {name: pair}
            spec:
              state: Started
              sql: >-
                INSERT INTO pairs SELECT STREAM o.id, e.id FROM orders AS o
                JOIN orders OVER (RANGE INTERVAL '1' MINUTE PRECEDING) AS e ON e.id = o.id - $BACK
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: first-orders}
            spec:
              server: kafka
              columns: ts TIMESTAMP, city INTEGER, id INTEGER
              rowtime: {column: ts, idleAfter: 1h}
              options: {TOPIC: orders, PARTITION: 0, PARSER: csv, STARTING_TIME: EARLIEST}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: counts}
            spec: {server: FILE_SERVER, columns: "orders BIGINT", options: {DIRECTORY: counts, FORMATTER: csv}}
            ---
            # It has fewer splits than there are workers.
            apiVersion: pumphouse.io/v1alpha1
            kind: Pump
            metadata: {name: count-first}
            spec:
              state: Started
              sql: INSERT INTO counts SELECT STREAM COUNT(*) FROM first_orders AS o GROUP BY FLOOR(o.ROWTIME TO MINUTE)
            """;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    private Path root;

    private final AtomicInteger produced = new AtomicInteger();

    @BeforeAll
    static void silenceLibraries() {
        MaskedLog.install("warn");
    }

    @Test
    void losesAndRepeatsNothing() throws Exception {
        ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
        try (KafkaBroker broker = KafkaBroker.in(root.resolve("broker")).start();
                Admin admin = Admin.create(client(broker));
                var producer = new KafkaProducer<>(client(broker), new StringSerializer(), new StringSerializer());
                PodProcesses pods = new PodProcesses(root)) {
            admin.createTopics(List.of(
                            new NewTopic("orders", PARTITIONS, (short) 1), new NewTopic("totals", 1, (short) 1)))
                    .all()
                    .get();
            RuntimePlan plan = plan(broker);
            pods.mount(plan);
            var producing = clock.scheduleAtFixedRate(() -> produce(producer, 20), 0, 50, TimeUnit.MILLISECONDS);

            disturb(pods, plan);

            producing.cancel(false);
            clock.submit(() -> produce(producer, 1200)).get();
            awaitRows(pods, produced.get());
            pods.terminate();
            assertThat(Workspace.finishedLines(root.resolve("data/counts")))
                    .hasSize(expectedTotals().size() / CITIES)
                    .containsOnly("100");
            assertThat(committed(broker)).containsExactlyInAnyOrderElementsOf(expectedTotals());
            assertThat(Workspace.finishedLines(root.resolve("data/pairs")).stream()
                            .sorted())
                    .containsExactlyElementsOf(IntStream.range(JOINED_BACK, produced.get())
                            .mapToObj(id -> id + "," + (id - JOINED_BACK))
                            .sorted()
                            .toList());
        } finally {
            clock.shutdownNow();
        }
    }

    private void disturb(PodProcesses pods, RuntimePlan plan) throws IOException {
        pods.scale(1);
        catchUp(pods);
        pods.terminate();
        assertThat(pods.classesLoaded()).contains("TumblingStep").doesNotContain("flink.");

        pods.scale(2);
        catchUp(pods);
        pods.kill(1);
        pods.start(1);
        catchUp(pods);
        pods.kill(0);
        pods.start(0);
        catchUp(pods);
        pods.terminate();

        pods.scale(3);
        catchUp(pods);
        RuntimePlan edited = new RuntimePlan(
                plan.version(),
                plan.runtime(),
                new RuntimeSettings(500, 1 << 30, 1 << 20),
                plan.dataPaths(),
                plan.pipelines());
        pods.mount(edited);
        await().until(pods::planHash, PlanFiles.hash(edited)::equals);
        catchUp(pods);
        long counted = pods.report().stream()
                .filter(member -> member.id().equals(COUNT))
                .findFirst()
                .orElseThrow()
                .counts()
                .rowsOut();
        awaitAll(pods, member -> !member.id().equals(COUNT) || member.counts().rowsOut() > counted);
        pods.close();
        assertNoSecretIsKept();

        Path away = Files.move(pods.shared(), root.resolve("unmounted"));
        pods.scale(1);
        awaitAll(
                pods,
                member -> member.trouble() != null && member.trouble().message().contains("mount that volume again"));
        Files.move(away, pods.shared());
        catchUp(pods);
    }

    private RuntimePlan plan(KafkaBroker broker) throws IOException {
        Path manifests = Files.writeString(
                root.resolve("manifests.yaml"),
                MANIFESTS
                        .replace("$BROKER", broker.address())
                        .replace("$SECRET", SECRET)
                        .replace("$BACK", "" + JOINED_BACK));
        PlannedJob planned = PlannedJob.of(
                Job.of(List.of(manifests), "shop", false, root), Accepted.NONE, InputStream.nullInputStream());
        assertThat(planned.manifests().findings(planned.outcome())).isEmpty();
        RuntimePlan plan = planned.outcome().plans().values().iterator().next();
        return new RuntimePlan(
                plan.version(),
                plan.runtime(),
                plan.settings(),
                List.of(Files.createDirectory(root.resolve("data")).toString()),
                plan.pipelines());
    }

    private static Map<String, Object> client(KafkaBroker broker) {
        return Map.of(
                "bootstrap.servers",
                broker.address(),
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest");
    }

    private void produce(KafkaProducer<String, String> producer, int rows) {
        for (int row = 0; row < rows; row++) {
            int id = produced.getAndIncrement();
            String line = Instant.ofEpochMilli(START + id * MILLIS_APART) + "," + id % CITIES + "," + id;
            var unused = producer.send(new ProducerRecord<>("orders", id % PARTITIONS, null, line));
        }
    }

    private void catchUp(PodProcesses pods) {
        awaitRows(pods, produced.get() + 100);
    }

    private static void awaitRows(PodProcesses pods, long rows) {
        awaitAll(
                pods,
                member -> member.phase() == Phase.RUNNING
                        && member.counts().rowsIn() >= (member.id().equals(COUNT) ? rows / PARTITIONS : rows));
    }

    private static void awaitAll(PodProcesses pods, Predicate<MemberReport> expected) {
        await().atMost(Duration.ofSeconds(90))
                .until(
                        pods::report,
                        members -> !members.isEmpty() && members.stream().allMatch(expected));
    }

    private void assertNoSecretIsKept() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(path -> root.relativize(path).toString().matches("(log-|tmp-|var/).*"))
                    .toList()) {
                assertThat(new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1).contains(SECRET))
                        .as(file.toString())
                        .isFalse();
            }
        }
    }

    /** Of the minutes that the slowest partition has closed. */
    private List<String> expectedTotals() {
        long closedRows = ((produced.get() - PARTITIONS) * MILLIS_APART - 5_000) / 60_000 * 60_000 / MILLIS_APART;
        Map<List<Long>, Long> totals = new HashMap<>();
        for (long id = 0; id < closedRows; id++) {
            totals.merge(List.of(id * MILLIS_APART / 60_000, id % CITIES), id, Long::sum);
        }
        return totals.entrySet().stream()
                .map(total -> total.getKey().get(1) + "," + total.getValue())
                .toList();
    }

    static List<String> committed(KafkaBroker broker) {
        List<TopicPartition> totals = List.of(new TopicPartition("totals", 0));
        List<String> lines = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(client(broker), new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(totals);
            long end = consumer.endOffsets(totals).get(totals.get(0));
            while (consumer.position(totals.get(0)) < end) {
                consumer.poll(Duration.ofMillis(200)).forEach(result -> lines.add(result.value()));
            }
        }
        return lines;
    }
}
