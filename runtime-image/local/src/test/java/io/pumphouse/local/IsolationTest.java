package io.pumphouse.local;

import static io.pumphouse.local.sim.Plans.copy;
import static io.pumphouse.local.sim.Plans.external;
import static io.pumphouse.local.sim.Plans.foreign;
import static io.pumphouse.local.sim.Plans.inMemory;
import static io.pumphouse.local.sim.Plans.pipeline;
import static io.pumphouse.local.sim.Plans.writer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.local.sim.Simulation;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.plan.WriterPlan;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.Trouble;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IsolationTest {
    private final PumpPlan feeder = copy("p", external("in"), inMemory("s")).started();
    private final WriterPlan healthy = writer("healthy", "s", true);
    private Simulation world;

    @BeforeEach
    void createWorld(@TempDir Path directory) {
        world = new Simulation(directory, 3);
    }

    private List<String> produce(int count) {
        List<String> records =
                IntStream.range(0, count).mapToObj(n -> n + ",a," + n).toList();
        world.topic("in").partitions.get(0).addAll(records);
        return records;
    }

    @Test
    void aSinkThatIsDownLeavesItsSiblingDeliveringAndLaterGetsEveryRow() {
        WriterPlan slow = writer("slow", "s", true);
        world.table("slow").down = true;
        List<String> records = produce(500);
        world.apply(pipeline(healthy, slow, feeder));
        world.runSeconds(300);
        assertThat(world.table("healthy").rows).isEqualTo(records);
        assertThat(world.report(slow).phase()).isEqualTo(Phase.RETRYING);
        assertThat(world.report(slow).lagMillis()).isGreaterThan(290_000);
        assertThat(world.report(feeder).phase()).isEqualTo(Phase.RUNNING);
        world.table("slow").down = false;
        world.runSeconds(20);
        assertThat(world.table("slow").rows).isEqualTo(records);
        assertThat(world.report(slow).phase()).isEqualTo(Phase.RUNNING);
    }

    @Test
    void aFullSpoolMakesFeedersWaitUntilItsEpochIsRaised() {
        world.settings = new RuntimeSettings(100, 4000, 1 << 20);
        world.apply(pipeline(healthy, writer("slow", "s", true), feeder));
        world.runSeconds(2);
        world.apply(pipeline(healthy, writer("slow", "s", false), feeder));
        List<String> records = produce(130);
        assertThat(world.trouble(feeder).message()).contains("the spool of writer/ns/slow is full");
        world.runSeconds(5);
        int dropped = world.table("healthy").rows.size();
        assertThat(dropped).isBetween(1, 129);
        world.apply(pipeline(healthy, writer("slow", "s", true, 1, foreign("slow")), feeder));
        world.runSeconds(10);
        assertThat(world.table("healthy").rows).isEqualTo(records);
        assertThat(world.table("slow").rows).isEqualTo(records.subList(dropped, 130));
    }

    @Test
    void aReaderThatHasNeverRunSeesRowsOnlyFromItsStart() {
        world.apply(pipeline(healthy, writer("late", "s", false), feeder));
        produce(3);
        world.runSeconds(3);
        world.apply(pipeline(healthy, writer("late", "s", true), feeder));
        world.runSeconds(3);
        world.topic("in").add(0, "9,b,9");
        world.runSeconds(3);
        assertThat(world.table("late").rows).containsExactly("9,b,9");
    }

    @Test
    void aPipelineThatKeepsCrashingThePodIsSetAsideAndNamed() {
        PumpPlan culprit =
                copy("culprit", external("poison"), external("never")).started();
        PumpPlan bystander = copy("bystander", external("in"), external("out")).started();
        world.guarded = true;
        world.faults.alwaysCrash = "opening poison"::equals;
        world.apply(pipeline(culprit), pipeline(bystander));
        world.runSeconds(60);
        List<String> records = produce(5);
        world.runSeconds(5);
        assertThat(world.faults.crashes).containsEntry("opening poison", 5);
        assertThat(world.report(culprit).trouble().reason()).isEqualTo(Trouble.Reason.CRASH_LOOP);
        assertThat(world.table("out").rows).isEqualTo(records);
    }

    @Test
    void aPipelineThatMakesProgressIsNeverSetAside() {
        PumpPlan pump = copy("p", external("in"), external("out")).started();
        world.guarded = true;
        world.apply(pipeline(pump));
        for (int kills = 0; kills < 10; kills++) {
            produce(1);
            world.runSeconds(2);
            world.kill();
        }
        assertThat(world.table("out").rows).hasSize(10);
    }

    @Test
    void aSecretThatAClientQuotesIsMasked() {
        PumpPlan pump = copy("p", external("in", "PASSWORD", "planted-word"), external("out"))
                .started();
        world.topic("in").add(0, "a record with planted-word in it");
        world.apply(pipeline(pump));
        world.runSeconds(2);
        world.topic("in").down = true;
        assertThat(world.trouble(pump).message()).isEqualTo("no answer from [in, ***]");
        world.apply(pipeline(copy("p", external("in", "PASSWORD", "rotated"), external("out"))
                .started()));
        assertThat(world.host().deadLetters(pump.id(), 0, 1).get(0).raw())
                .asString(UTF_8)
                .isEqualTo("a record with *** in it");
    }
}
