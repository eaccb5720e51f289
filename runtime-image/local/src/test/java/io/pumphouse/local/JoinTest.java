package io.pumphouse.local;

import static io.pumphouse.local.sim.Plans.RECORD;
import static io.pumphouse.local.sim.Plans.external;
import static io.pumphouse.local.sim.Plans.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.local.sim.Simulation;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.OnError;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.model.plan.TableScan;
import io.pumphouse.model.plan.UnionAll;
import io.pumphouse.model.plan.WindowJoin;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pumps with several inputs, and with tables. */
class JoinTest {
    private static final RowtimePlan NEVER_IDLE = new RowtimePlan("ts", 5_000, 86_400_000, false, 86_400_000);
    private static final List<Column> PAIR = Collections.nCopies(2, RECORD).stream()
            .flatMap(List::stream)
            .map(column -> Column.nullable(column.name(), column.type()))
            .toList();
    private static final Expr SAME_KEY = new Expr.Call(Operator.EQUAL, List.of(column(1), column(4)), SqlType.BOOLEAN);
    private static final int WAIT_SECONDS = 20;

    @TempDir
    Path directory;

    @Test
    void aJoinOfTwoSourcesIsRightAcrossCrashes() {
        int crashes = 0;
        for (int seed = 0; seed < 60; seed++) {
            Simulation world = new Simulation(directory.resolve("seed-" + seed), seed);
            List<String> expected = runJoin(world);
            assertThat(world.table("out").rows).as("seed " + seed).containsExactlyInAnyOrderElementsOf(expected);
            crashes += world.faults.crashes.values().stream()
                    .mapToInt(Integer::intValue)
                    .sum();
            world.faults.crashRate = 0;
            world.shutDown();
        }
        assertThat(crashes).isGreaterThan(100);
    }

    private static List<String> runJoin(Simulation world) {
        Random random = world.random;
        world.heapBytes = random.nextInt(3) == 0 ? 1 : 1 << 30;
        world.apply(pipeline(leftJoin()));
        world.faults.crashRate = 0.01;
        List<List<int[]>> sent = List.of(new ArrayList<>(), new ArrayList<>());
        for (int n = 0; n < 150; n++) {
            int side = random.nextInt(2);
            int[] row = {10 + 2 * n - random.nextInt(5), random.nextInt(4), n};
            sent.get(side).add(row);
            world.topic(side == 0 ? "left" : "right").add(0, row[0] + ",k" + row[1] + "," + row[2]);
            for (int steps = random.nextInt(12); steps > 0; steps--) {
                world.step();
            }
        }
        world.topic("left").sealed = true;
        world.topic("right").sealed = true;
        world.untilCompleted();
        return sent.get(0).stream()
                .flatMap(left -> {
                    List<Integer> matches = sent.get(1).stream()
                            .filter(right ->
                                    right[1] == left[1] && right[0] >= left[0] && right[0] <= left[0] + WAIT_SECONDS)
                            .map(right -> right[2])
                            .toList();
                    return (matches.isEmpty() ? List.of(-1) : matches)
                            .stream().map(n -> left[0] + ",k" + left[1] + "," + n);
                })
                .toList();
    }

    @Test
    void stateThatGrowsQuicklyIsStoredInSeveralCheckpoints() {
        long roomy = checkpointsWhileJoining(1 << 30);
        // Enough for all the state, so that nothing is evicted.
        assertThat(checkpointsWhileJoining(1 << 19)).isGreaterThanOrEqualTo(roomy + 2);
    }

    private long checkpointsWhileJoining(long heapBytes) {
        Simulation world = new Simulation(directory.resolve("heap-" + heapBytes), 1);
        world.heapBytes = heapBytes;
        world.settings = new RuntimeSettings(3_600_000, 1 << 30, 1 << 20);
        PumpPlan pump = leftJoin();
        IntStream.range(0, 2_000).forEach(n -> world.topic("left").add(0, "1,k" + n + "," + n));
        world.topic("right").add(0, "1,other,0");
        world.apply(pipeline(pump));
        world.until(() -> world.report(pump).counts().rowsIn() == 2_001);
        return world.host().usage().orElseThrow().members().get(0).checkpoints().count();
    }

    @Test
    void aSourceThatIsAheadWaitsForOneThatIsDown() {
        Simulation world = new Simulation(directory, 1);
        PumpPlan pump = leftJoin();
        world.topic("right").down = true;
        IntStream.range(0, 500).forEach(n -> world.topic("left").add(0, 10 * n + ",a," + n));
        world.apply(pipeline(pump));
        world.runSeconds(20);
        assertThat(world.report(pump).counts().rowsIn()).isLessThan(100);

        world.topic("right").down = false;
        world.topic("left").sealed = true;
        world.topic("right").sealed = true;
        world.untilCompleted();
        assertThat(world.table("out").rows).hasSize(500);
    }

    @Test
    void aPumpWaitsWhileItsTableCannotBeReadWhole() {
        Simulation world = new Simulation(directory, 1);
        StreamPlan in = external("in");
        StreamPlan prices = external("prices", RowtimePlan.ARRIVAL, "CACHE_TTL", "10s");
        StepPlan join = new TableJoin(
                "lookup",
                scan("scan", in),
                new TableScan("table", prices.name(), RECORD),
                TableJoin.Kind.LEFT,
                List.of(1),
                List.of(1),
                SAME_KEY,
                PAIR);
        PumpPlan pump = pump(List.of(in), List.of(prices), rightNumber(join));
        world.topic("prices").add(0, "0,a,7").down = true;
        world.topic("in").add(0, "1,a,0", "2,b,0");
        world.apply(pipeline(pump));
        assertThat(world.trouble(pump).message()).startsWith("it waits for the table prices: no answer");
        world.runSeconds(30);
        assertThat(world.report(pump).phase()).isEqualTo(Phase.RETRYING);
        assertThat(world.table("out").rows).isEmpty();

        world.topic("prices").down = false;
        world.until(() -> world.table("out").rows.size() == 2);

        world.topic("prices").add(0, "malformed");
        assertThat(world.trouble(pump).message()).startsWith("it waits for the table prices: partition 0 offset 1: ");
        world.topic("in").add(0, "3,b,0");
        world.runSeconds(30);
        assertThat(world.table("out").rows).hasSize(2);

        world.topic("prices").partitions.get(0).set(1, "0,b,8");
        world.until(() -> world.table("out").rows.size() == 3);
        assertThat(world.table("out").rows).containsExactly("1,a,7", "2,b,-1", "3,b,8");
        world.shutDown();
    }

    @Test
    void aRowThatFailedInOneBranchIsReplayedThroughThatBranchAlone() {
        Simulation world = new Simulation(directory, 1);
        world.topic("in").add(0, "1,a,0");
        world.apply(pipeline(bothBranches(0)));
        world.until(() -> world.table("out").rows.size() == 1);

        PumpPlan mended = bothBranches(4);
        world.apply(pipeline(mended));
        world.runSeconds(5);
        CompletableFuture<Replay.Outcome> outcome = world.host().replay(mended.id());
        world.until(outcome::isDone);
        world.runSeconds(5);
        assertThat(world.table("out").rows).containsExactly("1,a,0", "1,a,25");
    }

    @Test
    void aPairThatFailedIsReplayedWithColumnsThatTheQueryDidNotRead() {
        Simulation world = new Simulation(directory, 1);
        world.topic("left").add(0, "1,a,7", "2,b,8");
        world.topic("right").add(0, "3,a,0", "4,b,5");
        world.apply(pipeline(leftJoin(join -> new StepPlan.Calc(
                "calc",
                join,
                null,
                List.of(
                        column(0),
                        column(1),
                        new Expr.Call(Operator.DIVIDE, List.of(number(100), column(5)), SqlType.BIGINT)),
                RECORD))));
        world.until(() -> world.table("out").rows.size() == 1);

        PumpPlan mended = leftJoin(
                join -> new StepPlan.Calc("calc", join, null, List.of(column(3), column(1), column(2)), RECORD));
        world.apply(pipeline(mended));
        world.runSeconds(5);
        CompletableFuture<Replay.Outcome> outcome = world.host().replay(mended.id());
        world.until(outcome::isDone);
        world.runSeconds(5);
        assertThat(world.table("out").rows).containsExactly("2,b,20", "3,a,7");
    }

    private static PumpPlan bothBranches(int offset) {
        StreamPlan in = external("in");
        Expr divisor = new Expr.Call(Operator.ADD, List.of(column(2), number(offset)), SqlType.BIGINT);
        Expr share = new Expr.Call(Operator.DIVIDE, List.of(number(100), divisor), SqlType.BIGINT);
        StepPlan divided =
                new StepPlan.Calc("calc", scan("scan-2", in), null, List.of(column(0), column(1), share), RECORD);
        return pump(List.of(in), List.of(), new UnionAll("union", List.of(scan("scan-1", in), divided), RECORD));
    }

    private static PumpPlan leftJoin() {
        return leftJoin(JoinTest::rightNumber);
    }

    private static PumpPlan leftJoin(UnaryOperator<StepPlan> selecting) {
        StreamPlan left = external("left", NEVER_IDLE);
        StreamPlan right = external("right", NEVER_IDLE);
        StepPlan join = new WindowJoin(
                "join",
                side(left, true),
                side(right, false),
                0,
                WAIT_SECONDS * 1_000_000L,
                WindowJoin.Stamp.LATER,
                SAME_KEY,
                PAIR,
                "shape");
        return pump(List.of(left, right), List.of(), selecting.apply(join));
    }

    private static WindowJoin.Side side(StreamPlan stream, boolean preserved) {
        String name = stream.name().name();
        return new WindowJoin.Side(
                new StepPlan.Exchange("exchange-" + name, scan("scan-" + name, stream), List.of(1)),
                List.of(1),
                preserved,
                null);
    }

    /** The left row with the right one's number, or -1. */
    private static StepPlan rightNumber(StepPlan join) {
        Expr number = new Expr.Call(Operator.COALESCE, List.of(column(5), number(-1)), SqlType.BIGINT);
        return new StepPlan.Calc("calc", join, null, List.of(column(0), column(1), number), RECORD);
    }

    private static StepPlan scan(String id, StreamPlan stream) {
        return new StepPlan.Scan(id, stream.name(), RECORD, List.of(0, 1, 2));
    }

    private static Expr column(int place) {
        return new Expr.ColumnRef(place, PAIR.get(place).type());
    }

    private static Expr number(int value) {
        return new Expr.Literal(String.valueOf(value), SqlType.BIGINT);
    }

    private static PumpPlan pump(List<StreamPlan> inputs, List<StreamPlan> tables, StepPlan query) {
        return new PumpPlan(
                MemberId.pump("ns", "p"),
                0,
                true,
                OnError.DEAD_LETTER,
                null,
                null,
                inputs,
                tables,
                query,
                external("out"),
                Options.NONE,
                List.of());
    }
}
