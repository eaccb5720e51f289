package io.pumphouse.crds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditorSchemasTest {
    private static final Path SHIPPED = Path.of("../config/schemas");

    private static Map<String, String> generated;
    private static JsonSchema schema;

    @BeforeAll
    static void generate(@TempDir Path scratch) throws IOException {
        List<JsonNode> definitions = new ArrayList<>();
        for (Class<? extends HasMetadata> kind :
                List.of(ForeignServer.class, ForeignStream.class, Pump.class, SinkWriter.class, PumpRuntime.class)) {
            definitions.add(CrdYaml.YAML.readTree(CrdYaml.of(kind, scratch)));
        }
        generated = EditorSchemas.of(definitions);
        if (System.getProperty("crds.update") != null) {
            for (Map.Entry<String, String> file : generated.entrySet()) {
                Files.writeString(SHIPPED.resolve(file.getKey()), file.getValue());
            }
        }
        schema = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
                .getSchema(SchemaLocation.of(SHIPPED.resolve(EditorSchemas.ANY_KIND)
                        .toRealPath()
                        .toUri()
                        .toString()));
    }

    @Test
    void theShippedSchemasAreCurrent() {
        generated.forEach((file, text) -> assertThat(SHIPPED.resolve(file))
                .as("run: mvn test -pl crds -Dcrds.update")
                .hasContent(text));
    }

    @Test
    void theSamplesPass() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("../samples"), 2)) {
            assertThat(files.filter(file -> file.endsWith("pipeline.yaml") || file.endsWith("runtime.yaml")))
                    .hasSizeGreaterThan(8)
                    .allSatisfy(file -> assertThat(CrdYaml.YAML
                                    .readerFor(JsonNode.class)
                                    .<JsonNode>readValues(file.toFile())
                                    .readAll())
                            .flatMap(resource -> schema.validate(resource))
                            .isEmpty());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Pump          | {sql: x, stat: Started}                        | stat
            Pump          | {sql: x, state: Running}                       | spec.state
            Pump          | {state: Started}                               | sql
            Pump          | {sql: x, options: {a: [1]}}                    | spec.options.a
            ForeignStream | {columns: x, rowtime: {column: x, lateness: 5}} | spec.rowtime.lateness
            ForeignServer | {type: x, optionsFrom: [{secretRef: {nam: x}}]} | nam
            SinkWriter    | {stream: x, server: x, epoch: -1}              | spec.epoch
            PumpRuntime   | {storage: {size: true}}                        | spec.storage.size
            Pomp          | {}                                             | kind
            """)
    void aMistakeIsNamed(String kind, String spec, String named) throws IOException {
        JsonNode resource = CrdYaml.YAML.readTree(
                "{apiVersion: pumphouse.io/v1alpha1, kind: %s, metadata: {name: a}, spec: %s}".formatted(kind, spec));

        assertThat(schema.validate(resource).toString()).contains(named);
    }
}
