package io.pumphouse.local;

import static io.pumphouse.local.sim.Plans.aggregate;
import static io.pumphouse.local.sim.Plans.copy;
import static io.pumphouse.local.sim.Plans.external;
import static io.pumphouse.local.sim.Plans.foreign;
import static io.pumphouse.local.sim.Plans.inMemory;
import static io.pumphouse.local.sim.Plans.pipeline;
import static io.pumphouse.local.sim.Plans.totals;
import static io.pumphouse.local.sim.Plans.writer;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.local.sim.Plans;
import io.pumphouse.local.sim.Simulation;
import io.pumphouse.local.sim.Topic;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.WriterPlan;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeTest {
    private Simulation world;
    private Topic in;
    private List<String> out;

    @BeforeEach
    void createWorld(@TempDir Path directory) {
        world = new Simulation(directory, 2);
        in = world.topic("in");
        out = world.table("out").rows;
    }

    private void run(MemberPlan... members) {
        world.apply(pipeline(members));
        world.runSeconds(3);
    }

    @Test
    void anEditReloadsOnlyThePipelineThatItTouches() {
        PipelinePlan other =
                pipeline(copy("q", external("other"), external("elsewhere")).started());
        world.apply(
                pipeline(copy("p", external("in", "PASSWORD", "first"), external("out"))
                        .started()),
                other);
        world.runSeconds(3);
        world.apply(
                pipeline(copy("p", external("in", "PASSWORD", "second"), external("out"))
                        .started()),
                other);
        world.runSeconds(3);
        assertThat(in.opens).isEqualTo(2);
        assertThat(world.topic("other").opens).isEqualTo(1);
    }

    @Test
    void stateFollowsItsPumpWhenPipelinesMergeAndSplit() {
        PumpPlan window = totals("p", external("in"), inMemory("s")).started();
        WriterPlan writer = writer("out", "s", true);
        in.add(0, "10,a,1");
        world.topic("other").add(0, "10,b,2");
        world.apply(
                pipeline(writer, window),
                pipeline(totals("q", external("other"), external("apart")).started()));
        world.runSeconds(3);
        run(writer, window, totals("q", external("other"), inMemory("s")).started());
        world.topic("other").add(0, "20,b,4", "70,b,8");
        world.runSeconds(3);
        world.apply(
                pipeline(writer, window),
                pipeline(totals("q", external("other"), external("apart")).started()));
        in.add(0, "30,a,16").sealed = true;
        world.topic("other").sealed = true;
        world.untilCompleted();
        assertThat(out).containsExactly("0,b,6", "0,a,17");
        assertThat(world.table("apart").rows).containsExactly("60,b,8");
    }

    @Test
    void stateOfAnotherShapeIsHeldUntilTheEpochIsRaisedWhichKeepsPositions() {
        in.add(0, "10,a,5");
        run(totals("p", external("in"), external("out")).started());
        Plans.Pump edited = aggregate("p", external("in"), external("out"), Aggregate.Kind.MAX);
        run(edited.started());
        assertThat(world.trouble(edited.started()).reason()).isEqualTo(Trouble.Reason.STATE_WOULD_BE_LOST);
        in.add(0, "20,a,3").sealed = true;
        run(edited.epoch(1).started());
        assertThat(out).containsExactly("0,a,3");
    }

    @Test
    void anotherTopicIsHeldAndUndoingTheEditHeals() {
        in.add(0, "10,a,1");
        PumpPlan original = copy("p", external("in"), external("out")).started();
        run(original);
        run(copy("p", external("other"), external("out")).started());
        assertThat(world.trouble(original).message()).contains("another topic", "raise epoch");
        in.add(0, "20,a,2");
        run(original);
        assertThat(out).containsExactly("10,a,1", "20,a,2");
    }

    @Test
    void fromMovesPositionsOnlyWithANewEpochAndLoweringItDoesNothing() {
        in.add(0, "10,a,1");
        Plans.Pump pump = copy("p", external("in"), external("out"));
        run(pump.from(StartPosition.LATEST).started());
        in.add(0, "20,a,2");
        run(pump.from(StartPosition.EARLIEST).started());
        assertThat(out).containsExactly("20,a,2");
        run(pump.epoch(2).started());
        run(pump.epoch(1).started());
        run(pump.epoch(2).started());
        assertThat(out).containsExactly("20,a,2", "10,a,1", "20,a,2");
        assertThat(in.acknowledged).containsEntry("0", "2");
    }

    @Test
    void untilCompletesAPumpAndALaterOneMustSayWhereToGoOn() {
        in.add(0, "10,a,1", "101,a,2", "99,a,4", "200,a,8");
        Plans.Pump pump = totals("p", external("in"), external("out")).untilSecond(100);
        run(pump.started());
        assertThat(world.report(pump.started()).phase()).isEqualTo(Phase.COMPLETED);
        assertThat(out).containsExactly("0,a,1", "60,a,4");
        run(pump.untilSecond(300).started());
        assertThat(world.trouble(pump.started()).message()).contains("raise epoch and set from");
    }

    @Test
    void stateOutlivesADeleteBySevenDays() {
        in.add(0, "10,a,1");
        PumpPlan pump = copy("p", external("in"), external("out")).started();
        run(pump);
        for (int days : new int[] {6, 6, 8}) {
            assertThat(out).hasSize(1);
            world.apply();
            world.runSeconds(3);
            world.skip(Duration.ofDays(days));
            world.runSeconds(3);
            run(pump);
        }
        assertThat(out).hasSize(2);
    }

    @Test
    void pendingRowsStayBoundToTheirDestination() {
        PumpPlan pump = copy("p", external("in"), inMemory("s")).started();
        in.add(0, "1,a,1");
        run(writer("w", "s", true, 0, foreign("out")), pump);
        world.table("out").down = true;
        in.add(0, "2,a,2");
        world.runSeconds(3);
        WriterPlan moved = writer("w", "s", true, 0, foreign("new"));
        run(moved, pump);
        in.add(0, "3,a,3");
        world.runSeconds(3);
        world.kill();
        assertThat(world.trouble(moved).message()).contains("before the last edit", "NAME=out");
        world.table("out").down = false;
        world.runSeconds(20);
        assertThat(out).containsExactly("1,a,1", "2,a,2");
        assertThat(world.table("new").rows).containsExactly("3,a,3");
    }

    @Test
    void resultsThatWaitForASinkHoldAnEditThatLeavesThemNone() {
        PumpPlan pump = copy("p", external("in"), external("out")).started();
        world.table("out").down = true;
        in.add(0, "1,a,1");
        run(pump);
        run(writer("w", "s", true), copy("p", external("in"), inMemory("s")).started());
        assertThat(world.trouble(pump).message()).contains("results that wait for the sink");
        world.table("out").down = false;
        run(pump);
        assertThat(out).containsExactly("1,a,1");
    }

    @Test
    void rowsForADestinationThatNeverWorkedFollowItsCorrection() {
        world.table("typo").down = true;
        in.add(0, "1,a,1");
        run(copy("p", external("in"), external("typo")).started());
        run(copy("p", external("in"), external("out")).started());
        assertThat(out).containsExactly("1,a,1");
    }

    @Test
    void aBacklogKeepsItsColumnsWhenItsStreamGainsOne() {
        PumpPlan reader = copy("q", inMemory("s"), external("out")).started();
        PumpPlan feeder = copy("p", external("in"), inMemory("s")).started();
        run(reader, feeder);
        run(copy("q", inMemory("s"), external("out")).running(false), feeder);
        in.add(0, "1,a,1");
        world.runSeconds(3);
        List<Column> wider = Stream.concat(Plans.RECORD.stream(), Stream.of(Column.nullable("added", SqlType.INTEGER)))
                .toList();
        run(copy(
                        "q",
                        new StreamPlan(inMemory("s").name(), wider, RowtimePlan.ARRIVAL, null),
                        new StreamPlan(external("out").name(), wider, RowtimePlan.ARRIVAL, foreign("out")))
                .started());
        assertThat(out).containsExactly("1,a,1,NULL");
    }
}
