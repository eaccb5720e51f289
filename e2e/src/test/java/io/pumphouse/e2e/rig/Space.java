package io.pumphouse.e2e.rig;

import static io.pumphouse.e2e.rig.Rig.KUBERNETES;
import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.SinkWriter;
import io.pumphouse.crds.StatusCondition;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** One test's namespace, which enforces the restricted Pod Security Standard. In manifests, {@code $NS} is its name. */
public final class Space implements AutoCloseable {
    public static final String POD = "pumphouse-default-0";
    public static final String CLAIM = "pumphouse-default-state";

    public final String name;

    public Space(String purpose) {
        name = purpose + Long.toString(System.nanoTime() % 1_000_000, 36);
        Shell.kubectl("create", "namespace", name);
        Shell.kubectl("label", "namespace", name, "pod-security.kubernetes.io/enforce=restricted");
    }

    public Shell.Result tryApply(String manifests, String... flags) {
        String expanded = manifests
                .replace("$NS", name)
                .replace("$NODE", Rig.NODE)
                .replaceAll("(?m)^kind: (Foreign|Pump|SinkWriter)", "apiVersion: pumphouse.io/v1alpha1\n$0");
        return Shell.run(
                expanded,
                Stream.concat(Stream.of("kubectl", "-n", name, "apply", "-f", "-"), Stream.of(flags))
                        .toList());
    }

    /** Pumphouse's own kinds need no apiVersion. */
    public void apply(String manifests) {
        tryApply(manifests).orFail();
    }

    public String kubectl(String... arguments) {
        return Shell.kubectl(
                Stream.concat(Stream.of("-n", name), Stream.of(arguments)).toArray(String[]::new));
    }

    public Shell.Result pumphouse(String... arguments) {
        return Shell.run(
                "bin/pumphouse",
                "",
                Stream.concat(Stream.of(arguments), Stream.of("-n", name)).toArray(String[]::new));
    }

    /** Merges YAML into a resource's spec. */
    public void edit(String resource, String spec) {
        kubectl("patch", resource, "--type=merge", "-p", "spec: " + spec);
    }

    /** Null until the status is about the newest spec. */
    public MemberStatus pump(String pump) {
        Pump live = KUBERNETES
                .resources(Pump.class)
                .inNamespace(name)
                .withName(pump)
                .get();
        return live.getStatus().observedGeneration() == live.getMetadata().getGeneration() ? live.getStatus() : null;
    }

    public MemberStatus writer(String writer) {
        return KUBERNETES
                .resources(SinkWriter.class)
                .inNamespace(name)
                .withName(writer)
                .get()
                .getStatus();
    }

    public static StatusCondition ready(MemberStatus status) {
        return status.conditions().stream()
                .filter(condition -> condition.type().equals("Ready"))
                .findFirst()
                .orElseThrow();
    }

    /** Waits for a pump to be in a phase, with a message that has all these words. */
    public MemberStatus await(String pump, String phase, String... words) {
        AtomicReference<MemberStatus> seen = new AtomicReference<>();
        eventually().untilAsserted(() -> {
            MemberStatus status = pump(pump);
            seen.set(status);
            assertThat(status).isNotNull();
            assertThat(status.phase()).as("%s", status).isEqualTo(phase);
            for (String word : words) {
                assertThat(ready(status).reason() + " " + status.message()).contains(word);
            }
        });
        return seen.get();
    }

    public void awaitRows(String pump, long rows) {
        eventually()
                .untilAsserted(
                        () -> assertThat(pump(pump).rows()).as("%s", pump(pump)).isEqualTo(rows));
    }

    public Pod pod() {
        return pod(POD);
    }

    public Pod pod(String pod) {
        return KUBERNETES.pods().inNamespace(name).withName(pod).get();
    }

    /** Changes whenever the pod or its container starts anew. */
    public String podLife() {
        return pod().getMetadata().getUid() + " "
                + pod().getStatus().getContainerStatuses().get(0).getContainerID();
    }

    /** Stops a lone pump, and waits for its pod to be gone. */
    public void stop(String pump) {
        edit("pump/" + pump, "{state: Stopped}");
        eventually().until(() -> pod() == null);
    }

    /** The runtime's claim, as a path on the node. */
    public String volumeOnNode() {
        String volume = KUBERNETES
                .persistentVolumeClaims()
                .inNamespace(name)
                .withName(CLAIM)
                .get()
                .getSpec()
                .getVolumeName();
        return KUBERNETES
                .persistentVolumes()
                .withName(volume)
                .get()
                .getSpec()
                .getLocal()
                .getPath();
    }

    /** The same, as a path here. */
    public Path volume() {
        return Path.of(System.getenv("KUBECONFIG"))
                .resolveSibling(volumeOnNode().replace("/var/", ""));
    }

    @Override
    public void close() {
        Shell.kubectl("delete", "namespace", name, "--wait=false", "--ignore-not-found");
    }
}
