package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.e2e.rig.Shell;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The commands that reach a cluster, in one pump's life. {@link LifecycleIT} has errors, and {@link QueueIT} pop. */
class CliIT extends ClusterTest {
    private static final String PIPELINE = """
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: ids}
            spec: {server: kafka, columns: id INTEGER, options: {TOPIC: $NS-in}}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: copies}
            spec: {columns: id INTEGER}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: Pump
            metadata: {name: copy}
            spec: {sql: INSERT INTO copies SELECT STREAM id FROM ids}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: SinkWriter
            metadata: {name: hold}
            spec: {state: Stopped, stream: copies, server: IN_MEMORY_QUEUE, options: {NAME: held}}
            """;

    private static final String AS_DEVELOPER = "--as=developer";

    @Test
    void aPipelineIsStartedWatchedAndStopped() {
        kafka.create("in", 1);
        String manifests = PIPELINE.replace("$NS", space.name);
        Shell.run("kubectl", manifests, "apply", "-n", space.name, "-f", "-").orFail();
        space.kubectl("create", "rolebinding", "developer", "--clusterrole=pumphouse-developer", "--user=developer");
        space.await("copy", "Stopped");

        assertThat(space.pumphouse("start", "--all", AS_DEVELOPER).orFail())
                .containsSubsequence("writer/hold started", "pump/copy started");

        CompletableFuture<Shell.Result> tap = CompletableFuture.supplyAsync(
                () -> space.pumphouse("tap", "copy", "--limit=3", "--for=2m", "-o=json"), OWN_THREAD);
        for (int id = 0; !tap.isDone(); id++) {
            kafka.sendIds("in", id, id + 1);
            Rig.pause(200);
        }
        assertThat(tap.join().orFail())
                .containsPattern("\\{\"ROWTIME\":\"[^\"]+\",\"id\":\\d+}")
                .contains("3 rows shown");
        assertThat(space.pumphouse("tap", "copy", AS_DEVELOPER).output()).contains("you may not list pods");

        // Nothing reads the queue, so it is a sink that takes no rows.
        eventually()
                .untilAsserted(() -> assertThat(space.pumphouse("status", "hold", "--interval=1s")
                                .orFail())
                        .contains("writer/hold is Running", "(Sink)", "Pod CPU"));
        assertThat(space.pumphouse("graph", "--interval=1s").orFail())
                .containsPattern("pump/copy  Running, in [\\d.,]+/s");

        Shell.Result edit = Shell.run(
                "bin/pumphouse",
                manifests.replace("-in}", "-other}"),
                "validate",
                "--against-cluster",
                AS_DEVELOPER,
                "-n",
                space.name,
                "-f",
                "-");
        assertThat(edit.status()).isEqualTo(1);
        assertThat(edit.output())
                .contains("/copy: held", "set epoch: 1", "may not list ForeignServers")
                .doesNotContain(PASSWORD);

        space.pumphouse("pop", "hold", "--wait=1s").orFail();
        assertThat(space.pumphouse("stop", "--all", AS_DEVELOPER).orFail())
                .containsSubsequence("pump/copy stopped", "writer/hold stopped");
    }
}
