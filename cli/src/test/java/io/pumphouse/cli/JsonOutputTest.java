package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonOutputTest {
    private static final Path SAMPLES = Invocation.CHECKOUT.resolve("samples");

    @TempDir
    Path root;

    private static JsonNode json(Invocation run, int exitCode) throws IOException {
        return new ObjectMapper().readTree(run.exits(exitCode).out());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "|\n    INSERT INTO b\n    SELECT STREAM 'é' || nmae FROM a",
                "\"INSERT INTO b SELECT STREAM nmae FROM a\""
            })
    void validateGivesTheLineAndColumnOfTheFile(String sql) throws IOException {
        String manifests = """
                {apiVersion: pumphouse.io/v1alpha1, kind: ForeignStream, metadata: {name: a}, spec: {columns: name VARCHAR}}
                ---
                {apiVersion: pumphouse.io/v1alpha1, kind: ForeignStream, metadata: {name: b}, spec: {columns: name VARCHAR}}
                ---
                apiVersion: pumphouse.io/v1alpha1
                kind: Pump
                metadata: {name: p}
                spec:
                  sql: %s
                """.formatted(sql).replaceFirst("^", "---\n");

        JsonNode report = json(Invocation.withInput(manifests, "validate", "-f", "-", "-o", "json"), 1);

        JsonNode finding = report.at("/findings/0");
        int column = finding.get("column").asInt();
        assertThat(report.get("valid").asBoolean()).isFalse();
        assertThat(manifests
                        .lines()
                        .toList()
                        .get(finding.get("line").asInt() - 1)
                        .substring(column - 1))
                .startsWith("nmae");
        assertThat(Invocation.withInput(manifests, "validate", "-f", "-").err())
                .contains(": Pump/p: ", "(column " + column + ")");
    }

    @Test
    void explainGivesOptionsAndHidesSecrets() throws IOException {
        JsonNode pump = json(Invocation.of("explain", "-f", SAMPLES.resolve("kafka"), "-o", "json"), 0)
                .at("/pumps/0");

        assertThat(pump.get("pump").asText()).isEqualTo("default/count-orders");
        assertThat(pump.at("/resources/0/options").toString())
                .contains("{\"name\":\"PASSWORD\",\"value\":\"***\"")
                .doesNotContain("change-me");
    }

    @Test
    void runGivesItsSummary() throws IOException {
        Path sample = SAMPLES.resolve("bad-rows");
        Files.copy(
                sample.resolve("in/payments.jsonl"),
                Files.createDirectory(root.resolve("in")).resolve("p.jsonl"));

        JsonNode pump = json(Invocation.of("run", "-f", sample, "--data", root, "--once", "-o", "json"), 3)
                .at("/members/0");

        assertThat(pump.toString())
                .startsWith(
                        "{\"name\":\"Pump/split-payments\",\"status\":\"Completed\",\"rowsIn\":3,\"rowsOut\":2,\"deadLetters\":3");
        assertThat(pump.get("causes")).hasSize(3);
    }
}
