package io.pumphouse.e2e.gitops;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Manifests as trees. */
final class Yaml {
    static final ObjectMapper MAPPER = YAMLMapper.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .build();

    private Yaml() {}

    static List<JsonNode> documents(String text) {
        try {
            return MAPPER.readerFor(JsonNode.class)
                    .<JsonNode>readValues(MAPPER.createParser(text))
                    .readAll();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ObjectNode parse(String text) {
        return (ObjectNode) documents(text).get(0);
    }

    static ObjectNode read(Path file) throws IOException {
        return parse(Files.readString(file));
    }

    static void write(Path file, JsonNode tree) throws IOException {
        Files.createDirectories(file.getParent());
        MAPPER.writeValue(file.toFile(), tree);
    }
}
