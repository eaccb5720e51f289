package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidateCommandTest {
    private static final String PIPELINE = """
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: orders}
            spec:
              server: FILE_SERVER
              columns: |
                id BIGINT,
                amount DECIMAL(10,2)
              options:
                DIRECTORY: in
                PARSER: csv
                SKIP_HEADER: yes
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: copies}
            spec:
              server: FILE_SERVER
              columns: id BIGINT
              options: {DIRECTORY: out, FORMATTER: csv}
            ---
            apiVersion: "pumphouse.io/v1alpha1"
            kind: Pump
            metadata:
              name: copy
            spec:
              state: Started
              epoch: 1
              sql: |
                INSERT INTO copies
                SELECT STREAM id
                FROM orders WHERE amount > 1
            """;

    private static final String SERVER = """
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignServer
            metadata: {name: disk}
            spec:
              type: file
              optionsFrom: [{secretRef: {name: login}}]
            """;

    @TempDir
    Path folder;

    private static Invocation validate(String manifests) {
        return Invocation.withInput(manifests, "validate", "-f", "-");
    }

    @Test
    void acceptsAValidPipeline() {
        assertThat(validate(PIPELINE)).isEqualTo(new Invocation(0, "3 resources valid\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            amount > 1        => amont > 1          => 32: Pump/copy:            => did you mean amount?
            DECIMAL(10,2)     => DECIMUL(10,2)      => 8: ForeignStream/orders:  => DECIMUL
            SKIP_HEADER: yes  => SKIP_HEADR: yes    => 12: ForeignStream/orders: => SKIP_HEADER
            state: Started    => stat: Started      => 27: Pump/copy:            => unknown field spec.stat; did you mean state?
            state: Started    => state: started     => 27: Pump/copy:            => did you mean Started?
            state: Started    => state: on          => 27: Pump/copy:            => Started or Stopped
            epoch: 1          => epoch: "1"         => 28: Pump/copy:            => must be a whole number
            epoch: 1          => epoch: 3000000000  => 28: Pump/copy:            => must be at most
            epoch: 1          => epoch: -1          => 28: Pump/copy:            => must be at least 0
            `  columns: id BIGINT` => `  rowtime: {lateness: 5}` => 19: ForeignStream/copies: => such as 30s
            kind: Pump        => kind: Pmup         => 23: Pump/copy:            => did you mean Pump?
            kind: Pump        => kind: Whirligig    => 23: Whirligig/copy:       => kind must be one of
            v1alpha1"         => v1"                => 22: Pump/copy:            => apiVersion must be pumphouse.io/v1alpha1
            "pumphouse.io     => "pumphous.io       => 22: Pump/copy:            => apiVersion must be pumphouse.io/v1alpha1
            `  name: copy`    => `  name: my_copy`  => 25: Pump/my_copy:         => lower-case letters
            `  name: copy`    => `  uid: copy`      => 24: Pump:                 => metadata.name is required
            `  columns: id BIGINT` => `  description: x` => 17: ForeignStream/copies: => spec.columns is required
            """)
    void pointsAtTheLineOfAMistake(String right, String wrong, String place, String message) {
        Invocation result = validate(PIPELINE.replace(right, wrong)).exits(1);

        assertThat(result.errorLines())
                .anySatisfy(
                        line -> assertThat(line).startsWith("<stdin>:" + place).contains(message));
        assertThat(result.out()).isEmpty();
    }

    @Test
    void givesTheErrorsOfTheSchemaAndOfThePlannerInOnePass() {
        Invocation result = validate(PIPELINE.replace("options:\n", "option:\n").replace("amount > 1", "amont > 1"));

        assertThat(result.errorLines())
                .map(line -> line.substring(0, line.indexOf(' ')))
                .containsExactly("<stdin>:9:", "<stdin>:32:");
    }

    @Test
    void anErrorIsNotRepeatedByWhatDependsOnIt() {
        assertThat(validate(PIPELINE.replace("SKIP_HEADER", "SKIP_HEADR")).errorLines())
                .hasSize(1);
    }

    @Test
    void refusesWhatTheRulesOfTheSchemaRefuse() {
        Invocation result = validate(SERVER.replace("{secretRef", "{configMapRef: {name: a}, secretRef"));

        assertThat(result.exits(1).err()).contains("<stdin>:6: ForeignServer/disk: ", "exactly one of");
    }

    @Test
    void readsAFolderAndSkipsWhatIsNotAResource() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("base/deep")).resolve("a.yml"), PIPELINE);
        Files.writeString(Files.createDirectories(folder.resolve(".git")).resolve("old.yaml"), PIPELINE);
        Files.createSymbolicLink(folder.resolve("base/loop"), folder);
        Files.writeString(folder.resolve("kustomization.yaml"), "resources: [base]\npatches:\n- target: {kind: Pump}");
        Files.writeString(folder.resolve("rows.json"), "{\"kind\":\"Pump\",\"id\":1}\n{\"id\":2}\n");
        Files.writeString(folder.resolve("namespace.yaml"), "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}");

        assertThat(Invocation.of("validate", "-f", folder, folder.resolve("base")))
                .isEqualTo(new Invocation(0, "3 resources valid\n", ""));
        assertThat(Invocation.of("validate", "-f", folder.resolve("kustomization.yaml"))
                        .exits(1)
                        .err())
                .contains("kustomization.yaml:1: this is not a resource");
    }

    @Test
    void aBrokenManifestInAFolderIsNotSkipped() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), PIPELINE.replace("  epoch", "\tepoch"));

        assertThat(Invocation.of("validate", "-f", folder).exits(1).err())
                .contains("a.yaml:28: a tab indents this line");
    }

    @Test
    void namesBothPlacesOfADuplicate() throws IOException {
        Path first = Files.writeString(folder.resolve("a.yaml"), SERVER);
        Path second = Files.writeString(folder.resolve("b.yaml"), SERVER.replace("disk}", "disk, namespace: shop}"));

        Invocation.of("validate", "-f", first, "-f", second).exits(0);
        assertThat(Invocation.of("validate", "-n", "shop", "-f", folder)
                        .exits(1)
                        .err())
                .contains(second + ":3: ForeignServer/disk: already defined at " + first + ":3");
    }

    @Test
    void readsAListInJson() {
        Invocation result = validate("""
                {"apiVersion": "v1", "kind": "List", "items": [
                  {"apiVersion": "pumphouse.io/v1alpha1", "kind": "ForeignStream", "metadata": {"name": "a", "uid": "1"},
                   "spec": {"columns": "id BIGINT",
                            "sharedWith": "*"},
                   "status": {"observedGeneration": 1}}]}
                """);

        assertThat(result.exits(1).errorLines())
                .containsExactly("<stdin>:4: ForeignStream/a: spec.sharedWith must be a list");
    }

    @Test
    void anAbsentSecretIsAWarning() {
        assertThat(validate(SERVER).exits(0).err())
                .startsWith("<stdin>:6: ForeignServer/disk: warning: ")
                .contains("login");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            stringData: {SKIP_HEADER: hunter2}     => SKIP_HEADER
            data: {STATIC_FILES: aHVudGVyMg==}     => STATIC_FILES
            data: {STATIC_FILES: hunter2}          => must be base64
            stringData: {PASSWORD:hunter2}         => a key of stringData
            stringData: {PASSWORD:hunter2: [x]}    => a key of stringData
            stringData: PASSWORD=hunter2           => must be a map
            PASSWORD:hunter2: x                    => unknown field
            """)
    void neverQuotesASecret(String body, String message) {
        Invocation result = validate(SERVER + "---\napiVersion: v1\nkind: Secret\nmetadata: {name: login}\n" + body);

        assertThat(result.exits(1).err()).contains(message).doesNotContain("hunter2", "aHVudGVy");
    }

    @Test
    void saysWhenThereIsNothingToCheck() {
        assertThat(Invocation.of("validate", "-f", folder).exits(1).err()).contains("no resource of pumphouse.io");
        assertThat(Invocation.of("validate", "-f", folder.resolve("absent"))
                        .exits(1)
                        .err())
                .contains("no such file");
    }
}
