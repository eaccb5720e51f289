package io.pumphouse.e2e.gitops;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pumphouse.e2e.rig.Shell;
import io.pumphouse.e2e.rig.Space;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Argo CD would see and do. {@code -Drecord} writes the test data of {@link ArgoCdTest} anew. */
class GitOpsIT {
    private static final String PUMP = "pump/find-overpressure";
    private static final String WRITER = "sinkwriter/archive-alerts";
    private static final String RUNTIME = "pumpruntime/default";
    private static final List<String> ONE_OF_EACH =
            List.of("foreignserver/archive", "foreignstream/readings", PUMP, WRITER, RUNTIME);

    private final ArgoCd argo = new ArgoCd();
    private final Recording recording = new Recording();
    private final Space space = new Space("gitops");

    @TempDir
    Path folder;

    GitOpsIT() throws IOException {}

    @AfterEach
    void deleteNamespace() {
        space.close();
    }

    @Test
    void healthAndActionsFollowTheSampleThroughItsLife() throws IOException {
        String dev = overlay("config/argocd/sample/dev", "");
        JsonNode created = Yaml.parse(
                space.tryApply(dev, "--dry-run=server", "-o", "json").orFail().replaceAll("(?m)^Warning: .*\n", ""));
        for (JsonNode resource : created.get("items")) {
            if (!ArgoCd.kindOf(resource).equals("ConfigMap")
                    && !resource.at("/metadata/name").asText().equals("alerts")) {
                expect("new", resource, "Progressing", "Waiting for the operator");
            }
        }
        space.apply(dev);
        space.kubectl("wait", "--for=condition=Ready", "pumphouse", "--all", "--timeout=3m");
        for (String resource : ONE_OF_EACH) {
            await("healthy", resource, "Healthy", "");
        }
        assertNoDrift(dev);

        followsANewConfigMap();
        // The answer to a patch has the new generation and the old status.
        expect("stale", patch(RUNTIME, "{description: edited}"), "Progressing", "Waiting for the operator");
        withOptionsFromAConfigMapThatComesLateAndIsWrong();
        for (String resource : List.of(PUMP, WRITER)) {
            act("stop", resource);
            await("stopped", resource, "Healthy", "Stopped");
            act("start", resource);
        }
        patch(PUMP, "{sql: 'INSERT INTO alerts SELECT STREAM station, psi FROM readings'}");
        await("edit-held", PUMP, "Degraded", "psi");
        patch(RUNTIME, "{image: 'absent:1', imagePullPolicy: Never}");
        await("no-image", RUNTIME, "Degraded", "absent:1");
        if (System.getProperty("record") != null) {
            recording.write();
        }
    }

    private void followsANewConfigMap() throws IOException {
        String reference = "/spec/optionsFrom/0/configMapRef/name";
        String old = get(PUMP).at(reference).asText();
        String life = space.podLife();

        space.apply(overlay(
                "config/argocd/sample/dev",
                "configMapGenerator: [{name: limits, behavior: merge, literals: [highest_bar=2]}]"));
        space.kubectl("delete", "configmap", old);

        space.await("find-overpressure", "Running");
        assertThat(get(PUMP).at(reference).asText()).startsWith("limits-").isNotEqualTo(old);
        assertThat(space.podLife()).isEqualTo(life);
    }

    private void withOptionsFromAConfigMapThatComesLateAndIsWrong() {
        space.apply("""
                kind: ForeignServer
                metadata: {name: early}
                spec: {type: file, optionsFrom: [configMapRef: {name: late}]}
                ---
                kind: ForeignStream
                metadata: {name: early}
                spec: {server: FILE_SERVER, columns: id INTEGER, optionsFrom: [configMapRef: {name: late}]}
                ---
                kind: SinkWriter
                metadata: {name: early}
                spec: {stream: spare, server: FILE_SERVER, optionsFrom: [configMapRef: {name: late}]}
                ---
                kind: ForeignStream
                metadata: {name: spare}
                spec: {columns: id INTEGER}
                ---
                kind: Pump
                metadata: {name: early}
                spec: {state: Started, sql: INSERT INTO spare SELECT STREAM id FROM late}
                """);
        List<String> withOptions = List.of("foreignserver/early", "foreignstream/early", "sinkwriter/early");
        withOptions.forEach(resource -> await("missing-reference", resource, "Progressing", "late"));
        await("missing-reference", "pump/early", "Progressing", "late");

        space.kubectl("create", "configmap", "late", "--from-literal=DIRECTROY=out");
        withOptions.forEach(resource -> await("invalid", resource, "Degraded", "DIRECTORY"));
    }

    private void act(String action, String resource) {
        JsonNode before = get(resource);
        assertThat(argo.enabledActions(before)).containsExactly(action);
        JsonNode after = argo.act(action, before);
        ObjectNode expected = before.get("spec").deepCopy();
        expected.put("state", action.equals("start") ? "Started" : "Stopped");
        assertThat(patch(resource, after.get("spec").toString()).get("spec")).isEqualTo(expected);
        recording.action(action, before, after);
    }

    /** Under new names they find nothing that they refer to, so none of them runs. */
    @Test
    void noSampleDrifts() throws IOException {
        List<JsonNode> resources = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("../samples"), 2)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".yaml")).toList()) {
                for (JsonNode document : Yaml.documents(Files.readString(file))) {
                    if (document.path("apiVersion").asText().startsWith("pumphouse.io/") && document.has("spec")) {
                        ((ObjectNode) document).putObject("metadata").put("name", "sample-" + resources.size());
                        resources.add(document);
                    }
                }
            }
        }
        assertThat(resources).hasSizeGreaterThan(50);
        String manifests = resources.stream().map(JsonNode::toString).collect(Collectors.joining("\n"));

        space.apply(manifests);

        assertNoDrift(manifests);
    }

    @Test
    void generatedNamesAreFollowedInEachSortOfReference() throws IOException {
        Files.writeString(folder.resolve("resources.yaml"), """
                apiVersion: pumphouse.io/v1alpha1
                kind: ForeignServer
                metadata: {name: server}
                spec:
                  optionsFrom:
                    - configMapRef: {name: generated}
                    - secretRef: {name: generated}
                    - configMapKeyRef: {name: generated, key: a}
                    - secretKeyRef: {name: generated, key: a}
                ---
                apiVersion: pumphouse.io/v1alpha1
                kind: PumpRuntime
                metadata: {name: runtime}
                spec: {dataVolumes: [configMapName: generated], imagePullSecrets: [name: generated]}
                """);

        assertThat(kustomize("""
                resources: [resources.yaml]
                components: [%s]
                configMapGenerator: [{name: generated, literals: [a=b]}]
                secretGenerator: [{name: generated, literals: [a=b]}]
                """.formatted(relative("config/component")))
                        .lines()
                        .filter(line -> line.contains("generated")))
                .hasSize(8)
                .allMatch(line -> line.contains("generated-"));
    }

    @Test
    void eachApplicationIsValid() throws IOException {
        List<JsonNode> applications =
                Yaml.documents(Files.readString(Path.of("../config/argocd/sample/applications.yaml")));
        assertThat(applications).hasSize(2);
        for (JsonNode application : applications) {
            String manifests = Shell.kubectl(
                    "kustomize", application.at("/spec/source/path").asText());
            assertThat(manifests)
                    .contains("namespace: "
                            + application.at("/spec/destination/namespace").asText());
            Shell.run("bin/pumphouse", manifests, "validate", "-f", "-").orFail();
        }
    }

    @Test
    void thePatchAddsToArgoCdsSettingsByKubectlAndByKustomize() throws IOException {
        space.kubectl("create", "configmap", "argocd-cm", "--from-literal=url=kept");
        Files.writeString(folder.resolve("settings.yaml"), space.kubectl("get", "configmap/argocd-cm", "-o", "yaml"));

        space.kubectl("patch", "configmap/argocd-cm", "--patch-file", "config/argocd/argocd-cm.yaml");

        JsonNode patched = get("configmap/argocd-cm").get("data");
        assertThat(patched.fieldNames())
                .toIterable()
                .contains("url", "resource.customizations.health.pumphouse.io_Pump");
        assertThat(Yaml.parse(kustomize(
                                "resources: [settings.yaml]\ncomponents: [%s]".formatted(relative("config/argocd"))))
                        .get("data"))
                .isEqualTo(patched);
    }

    private void assertNoDrift(String manifests) {
        assertThat(diff(manifests, "--server-side=false")).isEmpty();
        space.tryApply(manifests, "--server-side").orFail();
        assertThat(diff(manifests, "--server-side")).isEmpty();
    }

    private Stream<String> diff(String manifests, String side) {
        return Shell.run("kubectl", manifests, "-n", space.name, "diff", side, "--concurrency=4", "-f", "-")
                .orFail()
                .lines()
                .filter(line -> !line.startsWith("Warning: "));
    }

    private String overlay(String base, String more) throws IOException {
        return kustomize("namespace: %s\nresources: [%s]\n%s".formatted(space.name, relative(base), more));
    }

    private String kustomize(String kustomization) throws IOException {
        Files.writeString(folder.resolve("kustomization.yaml"), kustomization);
        return Shell.kubectl("kustomize", folder.toString());
    }

    /** Kustomize takes no absolute path. */
    private Path relative(String inProject) throws IOException {
        return folder.toRealPath().relativize(Path.of("..", inProject).toRealPath());
    }

    private JsonNode get(String resource) {
        return Yaml.parse(space.kubectl("get", resource, "-o", "json"));
    }

    private JsonNode patch(String resource, String spec) {
        return Yaml.parse(space.kubectl("patch", resource, "--type=merge", "-p", "spec: " + spec, "-o", "json")
                .replaceAll("(?m)^Warning: .*\n", ""));
    }

    private void await(String situation, String resource, String status, String words) {
        AtomicReference<JsonNode> seen = new AtomicReference<>();
        eventually().untilAsserted(() -> {
            seen.set(get(resource));
            assertHealth(seen.get(), status, words);
        });
        expect(situation, seen.get(), status, words);
    }

    private void expect(String situation, JsonNode resource, String status, String words) {
        assertHealth(resource, status, words);
        recording.health(situation, resource, argo.health(resource));
    }

    private void assertHealth(JsonNode resource, String status, String words) {
        ArgoCd.Health health = argo.health(resource);
        assertThat(health.status()).as("%s", resource).isEqualTo(status);
        assertThat(health.message()).contains(words);
    }
}
