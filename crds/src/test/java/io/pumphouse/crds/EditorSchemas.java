package io.pumphouse.crds;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns the definitions into JSON Schemas: one for each kind, and one for a file that mixes kinds. */
final class EditorSchemas {
    static final String ANY_KIND = "pumphouse.json";

    private static final ObjectMapper JSON = new ObjectMapper();

    private EditorSchemas() {}

    /** The text of each, by file name. */
    static Map<String, String> of(List<JsonNode> definitions) throws IOException {
        Map<String, String> files = new TreeMap<>();
        ObjectNode anyKind = header("Pumphouse resources").put("type", "object");
        ObjectNode ours = anyKind.putObject("if");
        ours.putArray("required").add("apiVersion");
        ours.withObject("/properties/apiVersion").put("pattern", "^" + Api.GROUP.replace(".", "\\.") + "/");
        ObjectNode then = anyKind.putObject("then");
        then.putArray("required").add("kind");
        ArrayNode kinds = then.withArray("/properties/kind/enum");
        for (JsonNode definition : definitions) {
            String kind = definition.at("/spec/names/kind").asText();
            String file = definition.at("/spec/names/singular").asText() + ".json";
            files.put(file, text(schemaOf(kind, definition.at("/spec/versions/0"))));
            kinds.add(kind);
            ObjectNode branch = then.withArrayProperty("allOf").addObject();
            branch.withArray("/if/required").add("kind");
            branch.withObject("/if/properties/kind").put("const", kind);
            branch.putObject("then").put("$ref", file);
        }
        files.put(ANY_KIND, text(anyKind));
        return files;
    }

    private static ObjectNode header(String title) {
        return JSON.createObjectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("$comment", "Generated from the Java types in crds/ by: mvn test -pl crds -Dcrds.update")
                .put("title", title);
    }

    private static ObjectNode schemaOf(String kind, JsonNode version) {
        ObjectNode schema = header(kind);
        schema.setAll(version.at("/schema/openAPIV3Schema").<ObjectNode>deepCopy());
        translate(schema);
        ObjectNode fields = schema.withObjectProperty("properties");
        // Nobody writes a status, but `kubectl get -o yaml` has one.
        fields.withObjectProperty("status").retain("description", "type");
        fields.putObject("apiVersion")
                .put("const", Api.GROUP + "/" + version.get("name").asText());
        fields.putObject("kind").put("const", kind);
        ObjectNode metadata = fields.putObject("metadata").put("type", "object");
        for (String field : List.of("name", "namespace")) {
            metadata.withObject("/properties/" + field).put("type", "string");
        }
        schema.withArrayProperty("required").add("apiVersion").add("kind").add("metadata");
        return schema;
    }

    /** Says in plain JSON Schema what Kubernetes implies, or says with its own extensions. */
    private static void translate(JsonNode node) {
        if (!(node instanceof ObjectNode schema)) {
            return;
        }
        schema.path("properties").forEach(EditorSchemas::translate);
        translate(schema.path("items"));
        translate(schema.path("additionalProperties"));
        if (schema.has("properties")) {
            schema.put("additionalProperties", false);
        } else if (schema.has("x-kubernetes-preserve-unknown-fields") && !schema.has("type")) {
            schema.putArray("type").add("string").add("number").add("boolean");
        }
        schema.remove(schema.propertyStream()
                .map(Map.Entry::getKey)
                .filter(keyword -> keyword.startsWith("x-kubernetes-"))
                .toList());
    }

    private static String text(JsonNode schema) throws IOException {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return JSON.writer(layout).writeValueAsString(schema) + "\n";
    }
}
