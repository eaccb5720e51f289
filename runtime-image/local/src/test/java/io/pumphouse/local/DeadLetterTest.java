package io.pumphouse.local;

import static io.pumphouse.local.sim.Plans.copy;
import static io.pumphouse.local.sim.Plans.divide;
import static io.pumphouse.local.sim.Plans.external;
import static io.pumphouse.local.sim.Plans.foreign;
import static io.pumphouse.local.sim.Plans.inMemory;
import static io.pumphouse.local.sim.Plans.pipeline;
import static io.pumphouse.local.sim.Plans.writer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.local.sim.Simulation;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.ErrorStream;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.WriterPlan;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.Trouble;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLetterTest {
    private final PumpPlan pump = copy("p", external("in"), external("out")).started();
    private Simulation world;
    private List<String> out;

    @BeforeEach
    void createWorld(@TempDir Path directory) {
        world = new Simulation(directory, 4);
        out = world.table("out").rows;
    }

    private void run(MemberPlan... members) {
        world.apply(pipeline(members));
        world.runSeconds(3);
    }

    private Replay.Outcome replay(MemberPlan member) {
        CompletableFuture<Replay.Outcome> outcome = world.host().replay(member.id());
        world.runSeconds(3);
        return outcome.getNow(null);
    }

    @Test
    void aPartOfARecordIsNeverReplayedAsARow() {
        world.topic("in").add(0, "~1,a,1");
        run(pump);
        assertThat(replay(pump)).isEqualTo(new Replay.Outcome(0, 1));
        assertThat(out).isEmpty();
    }

    @Test
    void aMalformedRecordIsKeptOnceAndReplayedWhenTheStreamIsMended() {
        world.topic("in").add(0, "1,a,1", "2;a;2", "nonsense", "3,a,3");
        run(pump);
        world.kill();
        world.runSeconds(3);
        assertThat(world.report(pump).counts().deadLetters()).isEqualTo(2);
        assertThat(world.report(pump).lastBadRow()).isEqualTo("partition 0 offset 2: it does not have three fields");
        run(copy("p", external("in", "SEPARATOR", ";"), external("out")).started());
        assertThat(replay(pump)).isEqualTo(new Replay.Outcome(1, 1));
        assertThat(out).containsExactly("1,a,1", "3,a,3", "2,a,2");
        assertThat(world.host().purge(pump.id())).isEqualTo(1);
        assertThat(world.host().deadLetters(pump.id(), 0, 9)).isEmpty();
    }

    @Test
    void aRowOfANativeStreamIsReplayedToTheOnePumpThatFailedOnIt() {
        PumpPlan feeder = copy("p", external("in"), inMemory("s")).started();
        WriterPlan sibling = writer("sibling", "s", true);
        PumpPlan failing = divide("q", inMemory("s"), external("out"), 0).started();
        world.topic("in").add(0, "1,a,0", "2,a,4");
        run(sibling, failing, feeder);
        assertThat(world.host().deadLetters(failing.id(), 0, 9)).singleElement().satisfies(letter -> {
            assertThat(letter.origin()).isEqualTo("stream s, from partition 0 offset 0");
            assertThat(letter.raw()).asString(UTF_8).contains("n=0");
        });
        assertThat(replay(failing)).isEqualTo(new Replay.Outcome(0, 1));
        run(sibling, divide("q", inMemory("s"), external("out"), 1).started(), feeder);
        assertThat(replay(failing)).isEqualTo(new Replay.Outcome(1, 0));
        assertThat(out).containsExactly("2,a,25", "1,a,100");
        assertThat(world.table("sibling").rows).hasSize(2);
    }

    @Test
    void aRefusedRowIsReplayedToTheSink() {
        world.table("out").refuses = "2,a,2"::equals;
        world.topic("in").add(0, "1,a,1", "2,a,2").sealed = true;
        run(pump);
        world.table("out").refuses = row -> false;
        assertThat(replay(pump)).isEqualTo(new Replay.Outcome(1, 0));
        assertThat(out).containsExactly("1,a,1", "2,a,2");
    }

    @Test
    void aFullStoreStopsThePumpUntilItIsPurged() {
        world.settings = new RuntimeSettings(100, 1 << 20, 400);
        world.largestFetch = 1;
        world.topic("in").add(0, "x", "y", "1,a,1");
        run(pump);
        assertThat(world.trouble(pump).reason()).isEqualTo(Trouble.Reason.DEAD_LETTERS_FULL);
        assertThat(out).isEmpty();
        world.host().purge(pump.id());
        world.runSeconds(3);
        assertThat(out).containsExactly("1,a,1");
    }

    @Test
    void onErrorStopHoldsOnePumpAtTheBadRowAndLosesNothing() {
        PumpPlan feeder = copy("p", external("in"), inMemory("s")).started();
        WriterPlan sibling = writer("sibling", "s", true);
        PumpPlan strict =
                divide("q", inMemory("s"), external("out"), 0).stopOnError().started();
        world.topic("in").add(0, "1,a,1", "2,a,0", "3,a,4");
        run(sibling, strict, feeder);
        assertThat(world.report(strict).phase()).isEqualTo(Phase.FAILED);
        assertThat(world.report(strict).trouble().message()).contains("offset 1", "onError");
        assertThat(world.table("sibling").rows).hasSize(3);
        assertThat(out).containsExactly("1,a,100");
        run(sibling, divide("q", inMemory("s"), external("out"), 0).started(), feeder);
        assertThat(out).containsExactly("1,a,100", "3,a,25");
    }

    @Test
    void onErrorStopDeliversTheRowsBeforeAMalformedRecord() {
        world.largestFetch = 1000;
        world.topic("in").add(0, "1,a,1", "2,a,2", "3;a;3", "4,a,4");
        run(copy("p", external("in"), external("out")).stopOnError().started());
        assertThat(world.report(pump).trouble().message()).contains("offset 2");
        assertThat(out).containsExactly("1,a,1", "2,a,2");
        world.kill();
        world.runSeconds(3);
        assertThat(out).containsExactly("1,a,1", "2,a,2");
        run(pump);
        assertThat(out).containsExactly("1,a,1", "2,a,2", "4,a,4");
        assertThat(world.report(pump).counts().deadLetters()).isEqualTo(1);
    }

    @Test
    void errorStreamCarriesEachLetterOnceAndNeverItsOwn() {
        StreamPlan errors = ErrorStream.in("ns");
        PumpPlan reader = copy(
                        "e",
                        errors,
                        new StreamPlan(
                                new QualifiedName("ns", "log"), errors.columns(), RowtimePlan.ARRIVAL, foreign("log")))
                .started();
        world.bounded = true;
        world.table("log").refuses = row -> row.contains("offset 1");
        world.topic("in").add(0, "x", "y");
        world.apply(pipeline(reader), pipeline(pump));
        world.untilCompleted();
        world.shutDown();
        world.untilCompleted();
        assertThat(world.table("log").rows)
                .singleElement()
                .asString()
                .endsWith(",ERROR,UNPARSABLE,it does not have three fields,NULL,78,p,partition 0 offset 0");
        assertThat(world.report(reader).counts().deadLetters()).isEqualTo(1);
    }
}
