package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SwitchCommandTest extends AgainstFakeCluster {
    @Test
    void startsReadersFirstAndStopsFeedersFirst() {
        cluster.apply(SERVER + PIPELINE.replace("Started", "Stopped"));
        Invocation start = cluster.run("start", "--all").exits(0);
        assertThat(start.out().lines()).containsExactly("writer/send started", "pump/add started", "pump/pick started");
        assertThat(start.err()).contains("Flux manages pump/pick").doesNotContain("manages pump/add");
        assertThat(cluster.run("stop", "send", "pump/add", "pick", "-o", "json")
                        .exits(0)
                        .out())
                .startsWith("[{\"resource\":\"pump/pick\",\"changed\":true,\"ok\":true,\"outcome\":\"stopped\"}");
        assertThat(cluster.patched).containsExactly("send", "add", "pick", "pick", "add", "send");
        assertThat(cluster.run("stop", "add").exits(0).out()).contains("was already stopped");
    }

    @Test
    void aDryRunOfASelectorChangesNothingAndWarnsOfAFeederThatGoesOn() {
        Invocation stop = cluster.apply(SERVER + PIPELINE)
                .run("stop", "-l", "team=a", "--dry-run")
                .exits(0);
        assertThat(stop.out().lines()).containsExactly("pump/pick would be stopped", "writer/send would be stopped");
        assertThat(stop.err()).contains("pump/add goes on, so rows will wait for writer/send");
        assertThat(cluster.patched).isEmpty();
    }

    @Test
    void aReaderIsLeftRunningWhileItHasABacklog() {
        cluster.apply(SERVER + PIPELINE).reported.put("send", Map.of("backlogBytes", 900));
        Invocation stop = cluster.run("stop", "--all", "--timeout", "0s").exits(1);
        assertThat(cluster.patched).containsExactly("pick", "add");
        assertThat(stop.out()).contains("writer/send is not stopped yet");
        assertThat(stop.err()).contains("the time ran out");
    }

    @Test
    void aFeederIsLeftStoppedWhileItsReaderIsStarting() {
        cluster.apply(SERVER + PIPELINE.replace("Started", "Stopped"))
                .reported
                .put("send", Map.of("phase", "Starting"));
        assertThat(cluster.run("start", "--all", "--timeout", "0s").exits(1).out())
                .contains("pump/add is not started yet");
        assertThat(cluster.patched).containsExactly("send");
    }

    @Test
    void saysAtOnceWhyAPumpCannotRun() {
        cluster.apply(SERVER + PIPELINE.replace("Started", "Stopped"));
        assertThat(cluster.run("start", "add").exits(1).out()).contains("but is Waiting: nothing reads totals yet");
    }

    @Test
    void changesNothingUnlessEveryNameIsRight() {
        cluster.apply(SERVER + PIPELINE);
        assertThat(cluster.run("stop", "pick", "sennd").exits(1).err()).contains("did you mean send?");
        assertThat(cluster.run("stop", "-l", "").exits(1).err()).contains("give either names");
        assertThat(cluster.patched).isEmpty();
    }
}
