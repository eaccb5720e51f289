package io.pumphouse.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.local.sim.Plans;
import io.pumphouse.local.sim.Simulation;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.report.Bottleneck;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.TimeSpent;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each part of a pipeline is made slow in its turn, and the reports must name it. */
class BottleneckTest {
    private static final StreamPlan IN = Plans.external("in");
    private static final StreamPlan OUT = Plans.external("out");

    private Simulation world;

    @BeforeEach
    void begin(@TempDir Path folder) {
        world = new Simulation(folder, 7);
    }

    private void backlog(int rows) {
        IntStream.range(0, rows).forEach(n -> world.topic("in").add(0, "0,k" + n + "," + n));
    }

    private List<Bottleneck> diagnose(PumpPlan pump) {
        world.apply(Plans.pipeline(pump));
        world.runSeconds(10);
        MemberReport before = world.report(pump);
        long began = world.scheduler.nowMillis();
        world.runSeconds(10);
        return Bottleneck.between(
                before, world.report(pump), world.scheduler.nowMillis() - began, world.scheduler.clockMicros());
    }

    private static void assertOnly(List<Bottleneck> found, Bottleneck.Kind kind, String subject) {
        assertThat(found).map(one -> one.kind() + " " + one.subject()).containsExactly(kind + " " + subject);
    }

    @Test
    void aSlowSource() {
        backlog(5000);
        world.faults.delay = point -> point.equals("in a source's fetch") ? 100 : 0;
        assertOnly(diagnose(Plans.copy("p", IN, OUT).started()), Bottleneck.Kind.SOURCE, "in");
    }

    @Test
    void aSlowSink() {
        backlog(5000);
        world.largestFetch = 100;
        world.faults.delay = point -> point.equals("in a sink's write") ? 1000 : 0;
        List<Bottleneck> found = diagnose(Plans.copy("p", IN, OUT).started());
        assertOnly(found, Bottleneck.Kind.SINK, "");
        assertThat(found.get(0).busy()).isGreaterThan(0.8);
    }

    @Test
    void aSlowLookup() {
        backlog(5000);
        world.faults.delay = point -> point.equals("in a lookup") ? 300 : 0;
        assertOnly(diagnose(Plans.lookUp("p", IN, "prices", OUT)), Bottleneck.Kind.LOOKUP, "prices");
    }

    @Test
    void aSlowDisk() {
        backlog(5000);
        world.faults.delay = point -> point.equals("before a checkpoint is stored") ? 500 : 0;
        assertThat(diagnose(Plans.copy("p", IN, OUT).started()))
                .map(Bottleneck::kind)
                .contains(Bottleneck.Kind.CHECKPOINT)
                .doesNotContain(Bottleneck.Kind.CPU, Bottleneck.Kind.SOURCE);
    }

    @Test
    void slowSteps() {
        backlog(5000);
        world.settings = new RuntimeSettings(5000, 1 << 30, 1 << 20);
        // Each batch reads the clock on its way through the steps.
        world.scheduler.clockCostsMillis = 20;
        assertOnly(diagnose(Plans.copy("p", IN, OUT).started()), Bottleneck.Kind.CPU, "");
    }

    @Test
    void aSplitThatHoldsTime() {
        world.topic("in").add(0, "0,a,1", "600,a,1").add(1, "0,b,1").stalled = 1;
        assertThat(diagnose(Plans.totals("p", IN, OUT).started()))
                .filteredOn(one -> one.kind() == Bottleneck.Kind.TIME)
                .singleElement()
                .satisfies(time -> assertThat(time.subject()).contains("1"));
    }

    @Test
    void timeThatMovesBetweenTwoCheckpointsIsNotHeld() {
        IntStream.range(0, 5000).forEach(n -> world.topic("in").add(0, (n - 10_000) + ",k,1"));
        world.settings = new RuntimeSettings(60_000, 1 << 30, 1 << 20);
        world.largestFetch = 10;
        world.faults.delay = point -> point.equals("in a source's fetch") ? 100 : 0;
        assertOnly(diagnose(Plans.totals("p", IN, OUT).started()), Bottleneck.Kind.SOURCE, "in");
    }

    @Test
    void aPumpThatHasCaughtUpHasNoneAndItsReportStandsStill() {
        backlog(20);
        PumpPlan pump = Plans.copy("p", IN, OUT).started();
        assertThat(diagnose(pump)).isEmpty();
        MemberReport idle = world.report(pump);
        world.runSeconds(10);
        TimeSpent later = world.report(pump).timeSpent();
        assertThat(later).isEqualTo(idle.timeSpent());
    }

    @Test
    void theReportOfAnOlderPodStillReads() {
        MemberReport old = Json.read(
                """
                {"id": %s, "phase": "RUNNING", "lagMillis": 9000, "counts": {"rowsIn": 1}}""".formatted(new String(Json.write(MemberId.pump("ns", "p")), UTF_8))
                        .getBytes(UTF_8),
                MemberReport.class);
        assertThat(old.timeSpent()).isNull();
        assertThat(Bottleneck.between(old, old, 1000, 0)).isEmpty();
    }
}
