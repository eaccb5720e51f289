package io.pumphouse.local;

import static io.pumphouse.local.sim.Plans.copy;
import static io.pumphouse.local.sim.Plans.external;
import static io.pumphouse.local.sim.Plans.inMemory;
import static io.pumphouse.local.sim.Plans.pipeline;
import static io.pumphouse.local.sim.Plans.totals;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.local.sim.Plans;
import io.pumphouse.local.sim.Simulation;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.report.RuntimeReport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventTimeTest {
    private static final String[] THREE_MINUTES = {"10,a,1", "70,a,2", "130,a,4"};

    private final PumpPlan pump = totals("p", external("in"), external("out")).started();
    private Simulation world;
    private List<String> out;

    @BeforeEach
    void createWorld(@TempDir Path directory) {
        world = new Simulation(directory, 1);
        out = world.table("out").rows;
    }

    @Test
    void aSilentPartitionHoldsTimeUntilItIsIdleAndTheLastWindowStaysOpen() {
        world.topic("in").withPartitions(2).add(0, THREE_MINUTES);
        world.apply(pipeline(pump));
        world.runSeconds(10);
        assertThat(out).isEmpty();
        assertThat(world.report(pump).watermarkHeldBy()).isEqualTo("in split 1");
        world.runSeconds(300);
        assertThat(out).containsExactly("0,a,1", "60,a,2");
        assertThat(world.report(pump).watermarkHeldBy()).isEqualTo("in, which is silent");
    }

    @Test
    void advanceWhenIdleClosesTheLastWindow() {
        world.topic("in").add(0, THREE_MINUTES);
        world.apply(pipeline(
                totals("p", external("in", new RowtimePlan("ts", 5_000, 30_000, true, 3_600_000)), external("out"))
                        .started()));
        world.runSeconds(200);
        assertThat(out).containsExactly("0,a,1", "60,a,2", "120,a,4");
    }

    @Test
    void aPartitionWithABacklogIsNeverIdle() {
        world.topic("in").add(0, THREE_MINUTES).add(1, "20,a,8").stalled = 1;
        world.apply(pipeline(pump));
        world.runSeconds(120);
        assertThat(out).isEmpty();
        world.topic("in").stalled = -1;
        world.topic("in").sealed = true;
        world.untilCompleted();
        assertThat(out).containsExactly("0,a,9", "60,a,2", "120,a,4");
    }

    @Test
    void timeSpentBlockedOrDisconnectedIsNotSilence() {
        world.topic("in").withPartitions(2).add(0, THREE_MINUTES);
        world.apply(pipeline(pump));
        world.runSeconds(10);
        world.topic("in").down = true;
        world.runSeconds(120);
        world.skip(Duration.ofMinutes(5));
        world.topic("in").down = false;
        world.runSeconds(12);
        world.topic("in").add(1, "20,a,8").sealed = true;
        world.untilCompleted();
        assertThat(out).containsExactly("0,a,9", "60,a,2", "120,a,4");
    }

    @Test
    void aPartitionFarAheadWaitsForTheOthers() {
        world.largestFetch = 1;
        world.topic("in").add(0, "10,a,1").add(1, "7200,a,1");
        world.apply(pipeline(pump));
        world.runSeconds(2);
        world.topic("in").add(0, "20,a,1").stalled = 0;
        // Long enough for the news to pass through a full queue.
        world.runSeconds(10);
        world.topic("in").add(1, "7300,a,1");
        world.runSeconds(5);
        assertThat(world.report(pump).counts().rowsIn()).isEqualTo(2);
        world.topic("in").stalled = -1;
        world.runSeconds(5);
        assertThat(world.report(pump).counts().rowsIn()).isEqualTo(4);
    }

    @Test
    void aRowDated2099MovesNothingAndIsRejectedOnlyByTheWindow() {
        String future = (73L * 365 * 86400) + ",a,100";
        world.topic("in").add(0, "10,a,1", future, "20,a,2").sealed = true;
        world.apply(
                pipeline(pump),
                pipeline(copy("c", external("in"), external("copy")).started()));
        world.untilCompleted();
        assertThat(out).containsExactly("0,a,3");
        assertThat(world.table("copy").rows).hasSize(3);
        assertThat(world.host().deadLetters(pump.id(), 0, 9))
                .extracting(DeadLetter::cause)
                .containsExactly(DeadLetter.Cause.TOO_FAR_AHEAD);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 1000})
    void whetherARowIsLateDoesNotDependOnBatches(int largestFetch) {
        world.largestFetch = largestFetch;
        world.topic("in").add(0, "10,a,1", "64,a,2", "59,a,4", "65,a,8", "58,a,16").sealed = true;
        world.apply(pipeline(pump));
        world.untilCompleted();
        assertThat(out).containsExactly("0,a,5", "60,a,10");
        assertThat(world.host().deadLetters(pump.id(), 0, 9)).singleElement().satisfies(letter -> {
            assertThat(letter.cause()).isEqualTo(DeadLetter.Cause.LATE);
            assertThat(letter.origin()).isEqualTo("partition 0 offset 4");
            assertThat(letter.raw()).asString(UTF_8).isEqualTo("58,a,16");
        });
    }

    @Test
    void windowsClosedByTheEndOfInputStayClosed() {
        world.bounded = true;
        world.topic("in").add(0, "10,a,1");
        world.apply(pipeline(pump));
        world.untilCompleted();
        world.shutDown();
        world.topic("in").add(0, "20,a,2", "70,a,4");
        world.untilCompleted();
        assertThat(out).containsExactly("0,a,1", "60,a,4");
        assertThat(world.report(pump).counts().deadLetters()).isEqualTo(1);
    }

    @Test
    void aStoppedFeederHoldsTimeAndStoppingClosesNoWindow() {
        PumpPlan window = totals("p", inMemory("both"), external("out")).started();
        PumpPlan first = copy("first", external("in"), inMemory("both")).started();
        Plans.Pump second = copy("second", external("other"), inMemory("both"));
        world.apply(pipeline(window, first, second.started()));
        world.runSeconds(2);
        world.apply(pipeline(window, first, second.running(false)));
        world.topic("in").add(0, THREE_MINUTES);
        world.runSeconds(120);
        assertThat(out).isEmpty();
        assertThat(world.report(window).watermarkHeldBy()).isEqualTo("pump/ns/second, which is not running");
        world.apply(pipeline(window, first));
        world.runSeconds(5);
        assertThat(out).containsExactly("0,a,1", "60,a,2");
    }

    @Test
    void aQuietPipelineStoresNothingAndReportsTheSame() {
        world.topic("in").add(0, THREE_MINUTES);
        world.apply(pipeline(totals("p", external("in", RowtimePlan.ARRIVAL), external("out"))
                .started()));
        world.runSeconds(100);
        RuntimeReport settled = world.host().report();
        assertThat(out).containsExactly("0,a,7");
        world.runSeconds(300);
        assertThat(world.host().report())
                .usingRecursiveComparison()
                .ignoringFields("members.timeSpent.watermarkNowMicros")
                .isEqualTo(settled);
    }
}
