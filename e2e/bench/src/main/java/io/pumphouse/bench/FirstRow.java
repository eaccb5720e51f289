package io.pumphouse.bench;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.plan.OnError;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** From the start of a pod's process, or of Flink's, until a consumer has the first result of orders that were waiting. */
final class FirstRow implements Measurement {
    private static final Path IMAGE = Figures.root().resolve("images/target/runtime.tar");
    private static final int ROWS = 100;
    private static final List<Column> COLUMNS = List.of(
            Column.nullable("order_id", SqlType.BIGINT),
            Column.nullable("customer", SqlType.varchar(16)),
            Column.nullable("price", SqlType.decimal(10, 2)));

    @Override
    public String name() {
        return "first-row";
    }

    @Override
    public void measure(Rig rig) throws IOException, InterruptedException {
        if (!Files.exists(IMAGE)) {
            System.err.println("first-row is left out, as it runs the runtime's image: make images first");
            return;
        }
        UnpackedImage image = UnpackedImage.of(IMAGE, rig.newRun("image"));
        LiveRun.Feed feed = LiveRun.Feed.of(rig, ROWS);
        Turns seconds = Turns.take(rig, rig.settings().repeat, side -> run(rig, side, image, feed));
        rig.discard(image.root());
        if (seconds.hasBoth()) {
            Figures.record(new Figure(
                    name(),
                    "Runtime process start to first row, Kafka to Kafka at least once",
                    "a fifth of Flink's time",
                    seconds.describe("%.2f", " s"),
                    seconds.ratio() <= 0.2));
        }
    }

    private static double run(Rig rig, Side side, UnpackedImage image, LiveRun.Feed feed)
            throws IOException, InterruptedException {
        try (LiveRun run = new LiveRun(rig, "first-row", feed)) {
            rig.broker().fill(run.input, feed.lines()::forEach);
            long began = side == Side.FLINK
                    ? run.start(run.command(side), Map.of())
                    : run.start(image.command(plan(run, rig.broker().address()), run.folder), image.environment());
            run.finish();
            double seconds = (run.results.get(0).nanos() - began) / 1e9;
            System.err.printf(Locale.ROOT, "first-row, %s: %.2f s%n", side.title(), seconds);
            return seconds;
        }
    }

    /** The live run's query, as the operator would deliver it. */
    private static RuntimePlan plan(LiveRun run, String broker) {
        StreamPlan orders = topic("orders", run.input, broker);
        List<Expr> columns = IntStream.range(0, COLUMNS.size())
                .<Expr>mapToObj(i -> new Expr.ColumnRef(i, COLUMNS.get(i).type()))
                .toList();
        Expr price = columns.get(2);
        StepPlan query = new StepPlan.Calc(
                "large",
                new StepPlan.Scan("orders", orders.name(), COLUMNS, List.of(0, 1, 2)),
                new Expr.Call(
                        Operator.GREATER_OR_EQUAL,
                        List.of(price, new Expr.Literal("10000", price.type())),
                        SqlType.BOOLEAN),
                columns,
                COLUMNS);
        PumpPlan pump = new PumpPlan(
                MemberId.pump("bench", "first-row"),
                0,
                true,
                OnError.DEAD_LETTER,
                null,
                null,
                List.of(orders),
                query,
                topic("results", run.output, broker),
                Options.NONE);
        return new RuntimePlan(
                RuntimePlan.VERSION,
                new QualifiedName("bench", "default"),
                RuntimeSettings.DEFAULT,
                List.of(),
                List.of(new PipelinePlan(List.of(pump), List.of())));
    }

    private static StreamPlan topic(String name, String topic, String broker) {
        Options options = Options.of(Map.of("SEED_BROKERS", broker, "TOPIC", topic, "DELIVERY", "AT_LEAST_ONCE"));
        return new StreamPlan(
                new QualifiedName("bench", name),
                COLUMNS,
                RowtimePlan.ARRIVAL,
                new ForeignPlan("kafka", "JSON", options));
    }
}
