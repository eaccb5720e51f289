package io.pumphouse.architecture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps docs/fields.md equal to the CRDs. {@code mvn test -Dupdate} writes it. */
class FieldReferenceTest {
    private static final List<Map.Entry<String, String>> RULES = List.of(
            Map.entry("default", "default %s"),
            Map.entry("minimum", "from %s"),
            Map.entry("maximum", "up to %s"),
            Map.entry("maxLength", "up to %s characters"),
            Map.entry("maxItems", "up to %s items"),
            Map.entry("maxProperties", "up to %s entries"));

    private final StringBuilder page = new StringBuilder("""
            # Fields

            <!-- Generated from the CRDs by: mvn test -Dupdate -->

            Every field of the five kinds, as `kubectl explain` also gives them. [Resources](resources.md) has examples and rules.
            The parts of Kubernetes's own types, such as `affinity`, are as in a pod.
            """);

    /** Where each set of fields was first listed. */
    private final Map<JsonNode, String> listed = new HashMap<>();

    @Test
    void thePageIsUpToDate() throws IOException {
        for (String plural : List.of("foreignservers", "foreignstreams", "pumps", "sinkwriters", "pumpruntimes")) {
            JsonNode crd = new YAMLMapper().readTree(Checkout.read("config/chart/definitions/" + plural + ".yaml"));
            for (String part : List.of("spec", "status")) {
                section(
                        crd.at("/spec/names/kind").asText() + " " + part,
                        crd.at("/spec/versions/0/schema/openAPIV3Schema/properties/" + part));
            }
        }
        Checkout.assertGenerated("docs/fields.md", page.toString());
    }

    private void section(String title, JsonNode schema) {
        String link = "[" + title + "](#" + title.toLowerCase(Locale.ROOT).replace(' ', '-') + ")";
        String earlier = listed.putIfAbsent(schema.path("properties"), link);
        page.append("\n## ").append(title).append("\n\n");
        if (earlier == null) {
            page.append("| Field | Type | Meaning |\n|---|---|---|\n");
            rows("", schema, link);
        } else {
            page.append("As ").append(earlier).append(".\n");
        }
    }

    private void rows(String prefix, JsonNode object, String section) {
        for (Map.Entry<String, JsonNode> field : object.path("properties").properties()) {
            JsonNode schema = field.getValue();
            String path = prefix + field.getKey();
            boolean required = object.path("required")
                    .valueStream()
                    .anyMatch(name -> name.asText().equals(field.getKey()));
            JsonNode inner = schema.has("items") ? schema.get("items") : schema;
            // Only our own types describe their fields.
            boolean ours = inner.path("properties").valueStream().anyMatch(part -> part.has("description"));
            String earlier = ours ? listed.putIfAbsent(inner.path("properties"), "`" + path + "` in " + section) : null;
            page.append("| `%s` | %s | %s%s |\n"
                    .formatted(
                            path,
                            summary(schema, required),
                            schema.path("description").asText().replaceAll("[|*<$]", "\\\\$0"),
                            earlier == null ? "" : " Its fields are those of " + earlier + "."));
            if (ours && earlier == null) {
                rows(path + (schema.has("items") ? "[]." : "."), inner, section);
            }
        }
    }

    private static String summary(JsonNode schema, boolean required) {
        List<String> facts = new ArrayList<>(List.of(type(schema)));
        if (required) {
            facts.add("**required**");
        }
        RULES.stream()
                .filter(rule -> schema.has(rule.getKey()))
                // A bound that is only that of the number's type tells nothing.
                .filter(rule -> schema.get(rule.getKey()).asLong() < Integer.MAX_VALUE)
                .forEach(rule -> facts.add(
                        rule.getValue().formatted(schema.get(rule.getKey()).asText())));
        return String.join(", ", facts);
    }

    private static String type(JsonNode schema) {
        if (schema.has("enum")) {
            return schema.get("enum")
                    .valueStream()
                    .map(value -> "`" + value.asText() + "`")
                    .collect(Collectors.joining(" or "));
        }
        if (schema.has("items")) {
            return "list of " + type(schema.get("items")) + "s";
        }
        return schema.has("additionalProperties") ? "map" : schema.path("type").asText("string or integer");
    }
}
