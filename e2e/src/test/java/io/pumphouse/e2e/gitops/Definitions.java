package io.pumphouse.e2e.gitops;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The shipped CRDs. */
final class Definitions {
    private static final Path FOLDER = Path.of("../config/chart/definitions");

    private Definitions() {}

    /** For each kind, the path of every text field of its spec, as kustomize writes one. */
    static Map<String, List<String>> textFields() throws IOException {
        Map<String, List<String>> fields = new TreeMap<>();
        for (JsonNode file : Yaml.read(FOLDER.resolve("kustomization.yaml")).get("resources")) {
            JsonNode definition = Yaml.read(FOLDER.resolve(file.asText()));
            List<String> paths = new ArrayList<>();
            collect("spec", definition.at("/spec/versions/0/schema/openAPIV3Schema/properties/spec"), paths);
            fields.put(definition.at("/spec/names/kind").asText(), paths);
        }
        return fields;
    }

    private static void collect(String path, JsonNode schema, List<String> paths) {
        if (schema.has("items")) {
            collect(path, schema.get("items"), paths);
        } else if (schema.path("type").asText().equals("string")) {
            paths.add(path);
        }
        schema.path("properties").forEachEntry((name, field) -> collect(path + "/" + name, field, paths));
    }
}
