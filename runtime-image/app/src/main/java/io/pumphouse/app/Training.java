package io.pumphouse.app;

import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.plan.OnError;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.plan.WriterPlan;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A short run through what a pod does, from which the JVM learns what to put in the image's ahead-of-time cache. */
final class Training {
    private static final List<Column> ORDERS = List.of(
            Column.notNull("ts", SqlType.TIMESTAMP),
            Column.nullable("city", SqlType.VARCHAR),
            Column.nullable("amount", SqlType.decimal(10, 2)));
    private static final List<Column> TOTALS = List.of(
            Column.notNull("ts", SqlType.TIMESTAMP),
            Column.nullable("city", SqlType.VARCHAR),
            Column.notNull("orders", SqlType.BIGINT));

    /** Reads a topic, so it never completes. */
    private static final MemberId RELAY = MemberId.pump("train", "relay");

    private Training() {}

    /** @param broker the address of a Kafka broker that creates topics on demand; without one, Kafka is left out */
    static void run(Path directory, @Nullable String broker, MaskedLog log) throws IOException, InterruptedException {
        Path data = directory.resolve("data");
        Files.createDirectories(data.resolve("in"));
        Files.write(
                data.resolve("in/orders.json"),
                IntStream.range(0, 30_000)
                        .mapToObj(i -> "{\"ts\":\"" + Instant.EPOCH.plusMillis(100L * i) + "\",\"city\":\"c" + i % 7
                                + "\",\"amount\":" + (i == 9 ? "[]" : i + ".5") + "}")
                        .toList());
        Path mounted = Files.createDirectories(directory.resolve("plan"));
        Files.write(
                mounted.resolve(PlanFiles.shardName(0)),
                PlanFiles.shards(plan(data, broker)).get(0));
        try (Pod pod = new Pod(
                mounted, directory.resolve("state"), new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), log)) {
            URI report = URI.create("http://localhost:" + pod.port() + RuntimeReport.PATH);
            for (int tries = 0; !completed(report); tries++) {
                if (tries == 3000) {
                    throw new IllegalStateException(
                            "the training run did not complete: " + pod.host().report());
                }
                Thread.sleep(100);
            }
        }
        // The other connectors cannot run here, but what they declare loads their clients' settings.
        Plugins.onClassPath().catalog();
    }

    private static boolean completed(URI report) throws IOException {
        try (InputStream json = report.toURL().openStream()) {
            return Json.read(json.readAllBytes(), RuntimeReport.class).members().stream()
                    .allMatch(member -> member.id().equals(RELAY)
                            ? member.counts().rowsOut() > 0 && member.counts().backlogBytes() == 0
                            : member.phase() == Phase.COMPLETED);
        }
    }

    private static RuntimePlan plan(Path data, @Nullable String broker) {
        StreamPlan orders = new StreamPlan(
                new QualifiedName("train", "orders"),
                ORDERS,
                new RowtimePlan("ts", 5_000, 30_000, false, 3_600_000),
                new ForeignPlan("file", "JSON", Options.of(Map.of("DIRECTORY", "in", "STATIC_FILES", "true"))));
        StreamPlan totals = new StreamPlan(new QualifiedName("train", "totals"), TOTALS, RowtimePlan.ARRIVAL, null);
        Expr amount = new Expr.ColumnRef(2, ORDERS.get(2).type());
        StepPlan large = new StepPlan.Calc(
                "large",
                new StepPlan.Scan("orders", orders.name(), ORDERS, List.of(1, 2)),
                new Expr.Call(
                        Operator.GREATER, List.of(amount, new Expr.Literal("1000", amount.type())), SqlType.BOOLEAN),
                List.of(new Expr.ColumnRef(1, SqlType.VARCHAR)),
                ORDERS.subList(1, 2));
        StepPlan counts = new StepPlan.TumblingAggregate(
                "counts",
                large,
                TimeGrain.MINUTE,
                List.of(0),
                List.of(new Aggregate(Aggregate.Kind.COUNT, null, null, SqlType.BIGINT)),
                TOTALS,
                "counts");
        PumpPlan pump = pump(MemberId.pump("train", "count"), orders, counts, totals);
        List<WriterPlan> writers = Stream.of("JSON", "CSV")
                .map(format -> new WriterPlan(
                        MemberId.writer("train", format),
                        0,
                        true,
                        OnError.DEAD_LETTER,
                        totals.name(),
                        TOTALS,
                        new ForeignPlan("file", format, Options.of(Map.of("DIRECTORY", format)))))
                .toList();
        List<PipelinePlan> pipelines = new ArrayList<>(List.of(new PipelinePlan(List.of(pump), writers)));
        if (broker != null) {
            StreamPlan sent = topic("sent", broker, "EXACTLY_ONCE");
            pipelines.add(copy(MemberId.pump("train", "send"), orders, sent));
            pipelines.add(copy(RELAY, sent, topic("relayed", broker, "AT_LEAST_ONCE")));
        }
        return new RuntimePlan(
                RuntimePlan.VERSION,
                new QualifiedName("train", "default"),
                RuntimeSettings.DEFAULT,
                List.of(data.toString()),
                pipelines);
    }

    private static StreamPlan topic(String name, String broker, String delivery) {
        return new StreamPlan(
                new QualifiedName("train", name),
                ORDERS,
                RowtimePlan.ARRIVAL,
                new ForeignPlan(
                        "kafka",
                        "JSON",
                        Options.of(Map.of("SEED_BROKERS", broker, "TOPIC", name, "DELIVERY", delivery))));
    }

    private static PipelinePlan copy(MemberId id, StreamPlan from, StreamPlan into) {
        StepPlan all = new StepPlan.Scan("all", from.name(), ORDERS, List.of(0, 1, 2));
        return new PipelinePlan(List.of(pump(id, from, all, into)), List.of());
    }

    private static PumpPlan pump(MemberId id, StreamPlan from, StepPlan query, StreamPlan into) {
        return new PumpPlan(id, 0, true, OnError.DEAD_LETTER, null, null, List.of(from), query, into, Options.NONE);
    }
}
