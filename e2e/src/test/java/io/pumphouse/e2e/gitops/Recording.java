package io.pumphouse.e2e.gitops;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a cluster showed, and what the scripts were seen to make of it, as test files in Argo CD's own form. */
final class Recording {
    private final Map<Path, ObjectNode> files = new HashMap<>();

    void health(String situation, JsonNode resource, ArgoCd.Health health) {
        Path folder = ArgoCd.LAYOUT.resolve(ArgoCd.kindOf(resource));
        file(folder.resolve("health_test.yaml"))
                .withArrayProperty("tests")
                .addObject()
                .put("inputPath", keep(folder, situation, resource))
                .putPOJO("healthStatus", health);
    }

    void action(String action, JsonNode before, JsonNode after) {
        Path folder = ArgoCd.LAYOUT.resolve(ArgoCd.kindOf(before)).resolve("actions");
        ObjectNode tests = file(folder.resolve("action_test.yaml"));
        String input = keep(folder, "before-" + action, before);
        ObjectNode discovery =
                tests.withArrayProperty("discoveryTests").addObject().put("inputPath", input);
        for (String name : List.of("start", "stop")) {
            discovery.withArrayProperty("result").addObject().put("name", name).put("disabled", !name.equals(action));
        }
        tests.withArrayProperty("actionTests")
                .addObject()
                .put("action", action)
                .put("inputPath", input)
                .put("expectedOutputPath", keep(folder, "after-" + action, after));
    }

    private String keep(Path folder, String name, JsonNode resource) {
        String path = "testdata/" + name + ".yaml";
        ObjectNode copy = resource.deepCopy();
        copy.withObjectProperty("metadata").retain("name", "generation");
        // Long, and read by no script.
        copy.withObjectProperty("status").remove("options");
        files.put(folder.resolve(path), copy);
        return path;
    }

    private ObjectNode file(Path path) {
        return files.computeIfAbsent(path, unused -> Yaml.MAPPER.createObjectNode());
    }

    void write() throws IOException {
        for (Map.Entry<Path, ObjectNode> file : files.entrySet()) {
            Yaml.write(file.getKey(), file.getValue());
        }
    }
}
