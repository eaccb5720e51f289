package io.pumphouse.e2e.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComponentTest {
    @ParameterizedTest
    @ValueSource(strings = {"ConfigMap", "Secret"})
    void everyFieldThatNamesOneIsFollowed(String named) throws IOException {
        List<String> references = new ArrayList<>();
        Definitions.textFields()
                .forEach((kind, paths) -> paths.stream()
                        .filter(path -> path.toLowerCase(Locale.ROOT).contains(named.toLowerCase(Locale.ROOT)))
                        .filter(path -> !path.endsWith("/key"))
                        .forEach(path -> references.add("pumphouse.io " + kind + " " + path)));

        assertThat(Yaml.read(Path.of("../config/component/references.yaml"))
                        .get("nameReference")
                        .valueStream()
                        .filter(entry -> entry.get("kind").asText().equals(named))
                        .flatMap(entry -> entry.get("fieldSpecs").valueStream())
                        .map(ComponentTest::describe))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(references);
    }

    private static String describe(JsonNode field) {
        return field.get("group").asText() + " " + field.get("kind").asText() + " "
                + field.get("path").asText();
    }
}
