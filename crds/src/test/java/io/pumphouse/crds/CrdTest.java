package io.pumphouse.crds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrdTest {
    private static final Path SHIPPED = Path.of("../config/chart/definitions");
    private static final int CLIENT_SIDE_APPLY_LIMIT = 262_144;

    /** Kubernetes explains its own types. */
    private static final Set<String> EMBEDDED = Set.of("resources", "affinity", "tolerations", "imagePullSecrets");

    @ParameterizedTest
    @ValueSource(classes = {ForeignServer.class, ForeignStream.class, Pump.class, SinkWriter.class, PumpRuntime.class})
    void shippedDefinitionIsCurrentAndSound(Class<? extends HasMetadata> kind, @TempDir Path scratch)
            throws IOException {
        String yaml = CrdYaml.of(kind, scratch);
        Path file = SHIPPED.resolve(HasMetadata.getPlural(kind) + ".yaml");
        if (System.getProperty("crds.update") != null) {
            Files.writeString(file, yaml);
        }
        assertThat(file).as("run: mvn test -pl crds -Dcrds.update").hasContent(yaml);
        assertThat(Files.readString(SHIPPED.resolve("kustomization.yaml")))
                .contains(file.getFileName().toString());

        JsonNode crd = CrdYaml.YAML.readTree(yaml);
        assertThat(crd.toString().length()).isLessThan(CLIENT_SIDE_APPLY_LIMIT / 4);
        assertThat(crd.toString()).doesNotContain(":false", "\"priority\":0", "\"properties\":{}", ":[]");
        assertThat(crd.at("/spec/names/categories/0").asText()).isEqualTo("pumphouse");
        assertThat(crd.at("/spec/scope").asText()).isEqualTo("Namespaced");
        assertThat(crd.at("/spec/versions/0/subresources").has("status")).isTrue();
        assertDescribed(kind.getSimpleName(), crd.at("/spec/versions/0/schema/openAPIV3Schema"));
    }

    private static void assertDescribed(String path, JsonNode schema) {
        JsonNode fields = schema.has("items") ? schema.at("/items/properties") : schema.path("properties");
        for (Map.Entry<String, JsonNode> field : fields.properties()) {
            assertThat(field.getValue().path("description").asText())
                    .as("%s.%s", path, field.getKey())
                    .isNotBlank();
            if (!EMBEDDED.contains(field.getKey())) {
                assertDescribed(path + "." + field.getKey(), field.getValue());
            }
        }
    }

    @Test
    void optionValuesMayBeNumbersAndBooleans() {
        KubernetesSerialization serialization = new KubernetesSerialization();
        Pump pump = serialization.unmarshal(
                "spec: {state: Started, sql: x, options: {a: 1.5, b: true, c: 3000000000, d: '07'}}", Pump.class);

        assertThat(serialization.asJson(pump.getSpec()))
                .isEqualTo(
                        "{\"state\":\"Started\",\"sql\":\"x\",\"options\":{\"a\":1.5,\"b\":true,\"c\":3000000000,\"d\":\"07\"}}");
    }
}
