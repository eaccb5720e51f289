package io.pumphouse.e2e.gitops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaError;

/** The scripts, on the resources that {@link GitOpsIT} recorded from a cluster. */
class ArgoCdTest {
    private final ArgoCd argo = new ArgoCd();

    ArgoCdTest() throws IOException {}

    static Set<String> kinds() throws IOException {
        return Definitions.textFields().keySet();
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void healthIsAsRecorded(String kind) throws IOException {
        Path folder = ArgoCd.LAYOUT.resolve(kind);
        assertCurrent("health", argo.healthScript(kind), folder.resolve("health.lua"));
        JsonNode tests = Yaml.read(folder.resolve("health_test.yaml")).get("tests");

        assertThat(tests.findValuesAsText("status")).contains("Healthy", "Progressing", "Degraded");
        for (JsonNode test : tests) {
            assertThat(argo.health(input(folder, test, "inputPath")))
                    .as("%s", test)
                    .isEqualTo(Yaml.MAPPER.treeToValue(test.get("healthStatus"), ArgoCd.Health.class));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pump", "SinkWriter"})
    void actionsAreAsRecorded(String kind) throws IOException {
        Path folder = ArgoCd.LAYOUT.resolve(kind).resolve("actions");
        assertCurrent("discovery", argo.discoveryScript(kind), folder.resolve("discovery.lua"));
        JsonNode tests = Yaml.read(folder.resolve("action_test.yaml")).get("actionTests");

        assertThat(tests.findValuesAsText("action")).containsExactlyInAnyOrder("start", "stop");
        for (JsonNode test : tests) {
            String action = test.get("action").asText();
            assertCurrent(action, argo.actionScript(kind, action), folder.resolve(action + "/action.lua"));
            JsonNode before = input(folder, test, "inputPath");
            assertThat(argo.enabledActions(before)).containsExactly(action);
            assertThat(argo.act(action, before).get("spec"))
                    .isEqualTo(input(folder, test, "expectedOutputPath").get("spec"));
        }
    }

    @ParameterizedTest
    @CsvSource({"Pump, start", "SinkWriter, stop"})
    void aResourceWithNoStateAndNoStatus(String kind, String action) {
        ObjectNode resource = Yaml.parse("{kind: " + kind + ", metadata: {generation: 1}, spec: {}}");

        assertThat(argo.enabledActions(resource)).isEqualTo(List.of(action));
        assertThat(argo.health(resource).status()).isEqualTo("Progressing");
    }

    @Test
    void aScriptThatNeededALibraryWouldFailHere() {
        assertThatThrownBy(() -> ArgoCd.run("return string.lower(obj.kind)", Yaml.parse("kind: Pump")))
                .isInstanceOf(LuaError.class);
    }

    private static JsonNode input(Path folder, JsonNode test, String field) throws IOException {
        return Yaml.read(folder.resolve(test.get(field).asText()));
    }

    private static void assertCurrent(String script, String inPatch, Path inLayout) throws IOException {
        String source = Files.readString(Path.of("../config/argocd/scripts", script + ".lua"));
        assertThat(inPatch).as("run: make generate").isEqualTo(source);
        assertThat(inLayout).content().as("run: make generate").endsWith(source);
    }
}
