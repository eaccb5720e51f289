package io.pumphouse.local;

import static io.pumphouse.local.sim.Plans.copy;
import static io.pumphouse.local.sim.Plans.external;
import static io.pumphouse.local.sim.Plans.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.local.sim.Plans;
import io.pumphouse.local.sim.SimDisk;
import io.pumphouse.local.sim.Simulation;
import io.pumphouse.local.sim.Topic;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.Trouble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateLossTest {
    private final Plans.Pump builder = copy("p", external("in"), external("out"));
    private final PumpPlan pump = builder.started();
    private Simulation world;
    private Topic in;
    private List<String> out;

    @TempDir
    Path directory;

    @BeforeEach
    void deliverOneRow() {
        world = new Simulation(directory.resolve("first"), 5);
        in = world.topic("in").add(0, "1,a,1");
        out = world.table("out").rows;
        world.apply(pipeline(pump));
        world.runSeconds(3);
    }

    private void assertLost(String cause) {
        List<String> before = List.copyOf(out);
        for (int restarts = 0; restarts < 2; restarts++) {
            world.runSeconds(10);
            assertThat(world.report(pump).phase()).isEqualTo(Phase.FAILED);
            assertThat(world.report(pump).trouble().reason()).isEqualTo(Trouble.Reason.STATE_LOST);
            assertThat(world.report(pump).trouble().message()).contains(cause, "raise epoch");
            world.kill();
        }
        assertThat(out).isEqualTo(before);
    }

    private void raiseEpoch() {
        world.apply(pipeline(builder.epoch(1).started()));
        world.runSeconds(3);
        assertThat(world.report(pump).phase()).isEqualTo(Phase.RUNNING);
    }

    private void swapVolume(SimDisk disk, String name) {
        world.kill();
        world.disk = disk;
        world.directory = directory.resolve(name);
    }

    @Test
    void aLossThatShowsWhileThePipelineStopsIsClearedByTheNextEpoch() {
        world.table("out").twoPhase = true;
        in.add(0, "2,a,2");
        world.runSeconds(3);
        world.table("out").lostOpenRows = true;
        world.table("out").recoveredFrom = null;
        world.kill();
        for (int steps = 0; steps < 1000 && world.table("out").recoveredFrom == null; steps++) {
            world.step();
        }
        assertThat(world.table("out").recoveredFrom).isNotNull();
        world.shutDown();
        raiseEpoch();
    }

    @Test
    void aSinkThatLostItsOpenFileStillGetsTheRowsThatWaitedForIt() {
        world.table("out").down = true;
        in.add(0, "2,a,2");
        world.runSeconds(3);
        world.table("out").down = false;
        world.table("out").lostOpenRows = true;
        assertLost("its open file is gone");
        raiseEpoch();
        assertThat(out).containsExactly("1,a,1", "2,a,2");
    }

    @Test
    void aSinkGetsItsStateBackAfterACleanStop() {
        world.table("out").twoPhase = true;
        in.add(0, "2,a,2");
        world.runSeconds(3);
        world.shutDown();
        world.runSeconds(3);
        assertThat(world.table("out").recoveredFrom).isNotEmpty();
        assertThat(out).containsExactly("1,a,1", "2,a,2");
    }

    @Test
    void anEmptyVolumeIsHeldUntilTheEpochIsRaised() {
        world.expected = world.host().report().mark();
        swapVolume(world.emptyDisk(), "second");
        assertLost("the volume is empty");
        raiseEpoch();
        world.kill();
        world.runSeconds(3);
        assertThat(out).containsExactly("1,a,1", "1,a,1");
    }

    @Test
    void puttingTheRightVolumeBackHeals() {
        SimDisk right = world.disk;
        world.expected = world.host().report().mark();
        swapVolume(world.emptyDisk(), "second");
        world.runSeconds(5);
        world.expected = world.host().report().mark();
        swapVolume(right, "first");
        in.add(0, "2,a,2");
        world.runSeconds(3);
        assertThat(out).containsExactly("1,a,1", "2,a,2");
    }

    @Test
    void anOlderVolumeIsToldByItsMark() {
        SimDisk older = world.copyOfDisk();
        in.add(0, "2,a,2");
        world.runSeconds(3);
        world.expected = world.host().report().mark();
        swapVolume(older, "second");
        assertLost("an older copy");
    }

    @Test
    void aSinkThatIsAheadTellsAnOlderVolumeWithNoMark() {
        SimDisk older = world.copyOfDisk();
        in.add(0, "2,a,2");
        world.runSeconds(3);
        swapVolume(older, "second");
        assertLost("the sink holds rows that this state has not sent");
        raiseEpoch();
    }

    @Test
    void anExpiredOffsetIsHeldUntilTheEpochIsRaised() {
        world.shutDown();
        in.add(0, "2,a,2", "3,a,3").expiredBefore = 2;
        assertLost("offset 1 of partition 0 has expired");
        raiseEpoch();
        assertThat(out).containsExactly("1,a,1", "3,a,3");
    }

    @Test
    void aDamagedSpoolIsNeverSkipped() throws IOException {
        Path segment = spoolOneRow();
        byte[] bytes = Files.readAllBytes(segment);
        bytes[bytes.length - 3] ^= 1;
        Files.write(segment, bytes);
        assertLost("spooled rows are damaged");
        raiseEpoch();
    }

    @Test
    void aMissingSpoolIsNeverSkipped() throws IOException {
        Files.delete(spoolOneRow());
        assertLost("spooled rows are missing");
    }

    private Path spoolOneRow() throws IOException {
        world.table("out").down = true;
        in.add(0, "2,a,2");
        world.runSeconds(3);
        world.shutDown();
        world.table("out").down = false;
        try (Stream<Path> files = Files.walk(world.directory.resolve("spools"))) {
            return files.filter(Files::isRegularFile).findFirst().orElseThrow();
        }
    }

    @Test
    void aFullDiskIsNamedAndLosesNothing() {
        world.disk.free = 0;
        in.add(0, "2,a,2");
        world.runSeconds(30);
        assertThat(world.trouble(pump).reason()).isEqualTo(Trouble.Reason.STORAGE);
        assertThat(world.trouble(pump).message()).contains("No space left on device");
        world.disk.free = Long.MAX_VALUE;
        world.runSeconds(30);
        assertThat(out).containsExactly("1,a,1", "2,a,2");
        assertThat(world.report(pump).phase()).isEqualTo(Phase.RUNNING);
    }
}
