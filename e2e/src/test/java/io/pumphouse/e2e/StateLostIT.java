package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.e2e.rig.Shell;
import io.pumphouse.e2e.rig.Space;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StateLostIT extends ClusterTest {
    private void assertHeld(Supplier<List<String>> out, String... cause) {
        space.edit("pump/copy", "{state: Started}");
        assertThat(Space.ready(space.await("copy", "Failed", cause)).reason()).isEqualTo("StateLost");
        Rig.throughout(Duration.ofSeconds(3), () -> awaitIds(out, 10));
    }

    @Test
    void aDeletedClaimIsHeldUntilTheEpochIsRaised() {
        Supplier<List<String>> out = copyTenRows();
        space.stop("copy");
        space.kubectl("delete", "pvc", Space.CLAIM);
        assertHeld(out, "claim was deleted", "epoch");
        space.edit("pump/copy", "{epoch: 1, from: latest}");
        space.await("copy", "Running");
        kafka.sendIds("in", 10, 20);
        awaitIds(out, 20);
    }

    @Test
    void aDamagedCheckpointIsNamed() throws IOException {
        Supplier<List<String>> out = copyTenRows();
        space.stop("copy");
        try (Stream<Path> files = Files.list(space.volume().resolve("state/store"))) {
            Path log = files.filter(file -> file.toString().endsWith(".log"))
                    .findFirst()
                    .orElseThrow();
            byte[] bytes = Files.readAllBytes(log);
            bytes[bytes.length / 2] ^= 0x55;
            Files.write(log, bytes);
        }
        assertHeld(out, "damaged");
    }

    @Test
    void anExpiredOffsetNamesThePartitionAndTheGap() {
        Supplier<List<String>> out = copyTenRows();
        space.stop("copy");
        kafka.sendIds("in", 10, 20);
        kafka.expire("in", 15);
        assertHeld(out, "partition 0", "10", "epoch");
        space.edit("pump/copy", "{epoch: 1}");
        eventually()
                .untilAsserted(() -> assertThat(out.get())
                        .hasSize(15)
                        .contains("{\"id\":15}")
                        .doesNotContain("{\"id\":14}"));
    }

    @Test
    void aFullDiskIsNamedAndLosesNothing() {
        Supplier<List<String>> out = copyTenRows();
        space.stop("copy");
        String volume = space.volumeOnNode();
        Shell.onNode("sh", "-ec", "cd \"$0\"; mount -t tmpfs -o size=80m tmpfs \"$0\"; cp -a . \"$0\"", volume);
        space.edit("pump/copy", "{state: Started}");
        space.await("copy", "Running");
        Shell.onNode("sh", "-c", "! cat /dev/zero >\"$0/filler\"", volume);
        kafka.sendIds("in", 10, 5000);
        space.await("copy", "Retrying", "No space left on device");
        Shell.onNode("rm", volume + "/filler");
        awaitIds(out, 5000);
        space.await("copy", "Running");
    }

    @Test
    void anEditThatWouldLoseStateIsHeldWhileTheOldOneRuns() {
        Supplier<List<String>> out = copyTenRows();
        kafka.create("other", 1);
        kafka.sendIds("other", 20, 30);
        space.edit("foreignstream/ids", "{options: {TOPIC: " + space.name + "-other}}");
        space.await("copy", "Running", "ids", "held");
        assertThat(space.kubectl("get", "foreignstream/ids", "-o", "jsonpath={.status.conditions}"))
                .contains("StateWouldBeLost", "epoch: 1");
        kafka.sendIds("in", 10, 20);
        awaitIds(out, 20);
        space.edit("pump/copy", "{epoch: 1}");
        awaitIds(out, 30);

        space.kubectl("delete", "pump/copy");
        kafka.sendIds("other", 30, 40);
        space.apply(COPY.substring(COPY.indexOf("kind: Pump")));
        awaitIds(out, 40);
    }
}
