package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.KUBERNETES;
import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Kafka;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.e2e.rig.Shell;
import io.pumphouse.e2e.rig.Space;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class OperatorIT extends ClusterTest {
    private String versions() {
        return space.kubectl(
                "get",
                "pumphouse,statefulsets,pods,secrets,pvc,networkpolicies",
                "-o",
                "custom-columns=:.kind,:.metadata.name,:.metadata.resourceVersion");
    }

    @Test
    void idlingAndARestartWriteNothing() {
        space.apply(
                "kind: PumpRuntime\nmetadata: {name: default}\nspec: {resources: {requests: {cpu: '0.5'}, limits: {memory: 0.5Gi}}}");
        copyTenRows();
        space.awaitRows("copy", 10);
        // The state's mark follows the last checkpoint by up to a minute.
        AtomicReference<String> settled = new AtomicReference<>();
        eventually().during(Duration.ofSeconds(Rig.LONG ? 65 : 5)).until(() -> {
            String now = versions();
            return now.equals(settled.getAndSet(now));
        });
        Predicate<String> watched = line -> Rig.LONG || !line.contains("-identity");
        Runnable unchanged = () -> assertThat(versions().lines().filter(watched))
                .isEqualTo(settled.get().lines().filter(watched).toList());

        Rig.throughout(Duration.ofSeconds(Rig.LONG ? 300 : 10), unchanged);
        Rig.kill(Rig::operator);
        try (Space witness = new Space("witness")) {
            witness.apply("kind: ForeignStream\nmetadata: {name: s}\nspec: {columns: id INTEGER}");
            witness.kubectl("wait", "--for=condition=Ready", "foreignstream/s", "--timeout=3m");
        }
        Rig.throughout(Duration.ofSeconds(8), unchanged);

        space.kubectl("label", "secret/kafka-login", "rotated=never");
        String life = space.podLife();
        String log = space.kubectl("logs", Space.POD);
        Rig.throughout(
                Duration.ofSeconds(3),
                () -> assertThat(space.podLife() + space.kubectl("logs", Space.POD))
                        .isEqualTo(life + log));
    }

    @Test
    void theSameManifestsInTwoNamespacesEachGetEveryRow() {
        Supplier<List<String>> out = copyTenRows();
        try (Space twin = new Space("twin");
                Kafka twinKafka = new Kafka(twin, PASSWORD)) {
            twinKafka.create("out", 1);
            twin.apply(COPY.replace("$NS-in", space.name + "-in"));
            twin.await("copy", "Running");
            kafka.sendIds("in", 10, 20);
            awaitIds(out, 20);
            awaitIds(twinKafka.committed("out"), 20);
        }
    }

    @Test
    void childrenCarryNoTrackingLabelsAndNothingBlocksADelete() {
        String tracked =
                "metadata: {name: copy, labels: {app.kubernetes.io/instance: shop-app}, annotations: {argocd.argoproj.io/tracking-id: shop-app}}";
        space.apply("kind: PumpRuntime\n" + tracked.replace("copy", "default")
                + "\nspec: {image: 'absent:1', imagePullPolicy: Never}\n---\n"
                + COPY.replace("metadata: {name: copy}", tracked));
        eventually()
                .untilAsserted(() -> assertThat(space.pump("copy").message()).contains("absent:1"));
        assertThat(space.kubectl("get", "statefulsets,pods,secrets,pvc,networkpolicies", "-o", "yaml"))
                .doesNotContain("shop-app");
        assertThat(space.tryApply("kind: Pump\nmetadata: {name: huge}\nspec: {sql: x, epoch: 3000000000}")
                        .output())
                .contains("spec.epoch");
        space.kubectl("delete", "pump/copy", "pumpruntime/default", "--timeout=30s");
        assertThat(KUBERNETES
                        .persistentVolumeClaims()
                        .inNamespace(space.name)
                        .withName(Space.CLAIM)
                        .get()
                        .getMetadata()
                        .getDeletionTimestamp())
                .isNull();
        Shell.kubectl("delete", "namespace", space.name, "--timeout=3m");
    }

    @Test
    void theShippedDefinitionsDoNotDrift() {
        assertThat(Shell.kubectl("diff", "-k", "config/crds")).isEmpty();
        assertThat(Shell.kubectl("explain", "pump.spec.epoch")).contains("StateWouldBeLost");
    }
}
