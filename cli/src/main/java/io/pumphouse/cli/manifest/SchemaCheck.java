package io.pumphouse.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pumphouse.planner.api.Spelling;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks a value against an OpenAPI schema as the API server does under strict field validation. It also gives the value
 * back as it was likely meant, so that planning can find the remaining errors in the same pass.
 */
final class SchemaCheck {
    /** The API server would refuse what is at this path. */
    record Violation(List<String> path, int line, String message) {}

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Consumer<Violation> violations;

    SchemaCheck(Consumer<Violation> violations) {
        this.violations = violations;
    }

    /** Empty when nothing of the value can be used. */
    Optional<JsonNode> check(Located value, JsonNode schema, List<String> path) {
        JsonNode json = value.json();
        Optional<String> fault = wrongType(json, schema).or(() -> outOfBounds(json, schema));
        if (fault.isPresent()) {
            refuse(path, value.line(), describe(path) + " " + fault.get());
            return Optional.empty();
        }
        if (schema.has("enum")) {
            return checkChoice(value, schema.get("enum"), path);
        }
        if (json.isArray() && schema.has("items")) {
            ArrayNode items = NODES.arrayNode();
            value.children()
                    .forEach((index, item) -> check(item, schema.get("items"), append(path, index))
                            .ifPresent(items::add));
            return Optional.of(items);
        }
        boolean structured = schema.has("properties") || schema.has("additionalProperties");
        return Optional.of(json.isObject() && structured ? checkFields(value, schema, path) : json);
    }

    private ObjectNode checkFields(Located value, JsonNode schema, List<String> path) {
        ObjectNode fields = NODES.objectNode();
        Set<String> given = new HashSet<>();
        value.children().forEach((typed, child) -> {
            Optional<String> name = schema.has("additionalProperties")
                            || schema.path("properties").has(typed)
                    ? Optional.of(typed)
                    : unknownField(typed, value, schema, path);
            // The API server drops a null as though it were not there.
            if (name.isPresent() && !child.json().isNull()) {
                given.add(name.get());
                JsonNode fieldSchema = schema.path("properties").has(name.get())
                        ? schema.path("properties").path(name.get())
                        : schema.path("additionalProperties");
                check(child, fieldSchema, append(path, name.get())).ifPresent(json -> fields.set(name.get(), json));
            }
        });
        for (JsonNode required : schema.path("required")) {
            if (!given.contains(required.asText())) {
                List<String> missing = append(path, required.asText());
                refuse(missing, value.line(), describe(missing) + " is required");
            }
        }
        return fields;
    }

    /** The field that was likely meant, if that is not given too. */
    private Optional<String> unknownField(String typed, Located parent, JsonNode schema, List<String> path) {
        List<String> known = schema.path("properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .toList();
        Optional<String> meant = Spelling.nearest(typed, known.stream());
        List<String> field = append(path, typed);
        refuse(
                field,
                parent.nearest(List.of(typed)).line(),
                "unknown field " + describe(field) + "; "
                        + meant.map(name -> "did you mean " + name + "?")
                                .orElse("the fields here are " + String.join(", ", known)));
        return meant.filter(name -> parent.child(name).isEmpty());
    }

    private Optional<JsonNode> checkChoice(Located value, JsonNode choices, List<String> path) {
        List<String> allowed = choices.valueStream().map(JsonNode::asText).toList();
        if (allowed.contains(value.json().asText())) {
            return Optional.of(value.json());
        }
        Optional<String> meant = Spelling.nearest(value.json().asText(), allowed.stream());
        refuse(
                path,
                value.line(),
                describe(path) + " must be " + String.join(" or ", allowed)
                        + meant.map(choice -> "; did you mean " + choice + "?").orElse(""));
        return meant.map(NODES::textNode);
    }

    private static Optional<String> wrongType(JsonNode json, JsonNode schema) {
        if (schema.path("x-kubernetes-int-or-string").asBoolean()) {
            return unless(json.isTextual() || json.isIntegralNumber(), "must be a whole number or a string; quote it");
        }
        return switch (schema.path("type").asText()) {
            case "object" -> unless(json.isObject(), "must be a map");
            case "array" -> unless(json.isArray(), "must be a list");
            case "integer" -> unless(json.isIntegralNumber() && json.canConvertToLong(), "must be a whole number");
            case "number" -> unless(json.isNumber(), "must be a number");
            case "boolean" -> unless(json.isBoolean(), "must be true or false, with no quotes");
            case "string" -> unless(json.isTextual(), "must be a string" + whyNotText(json, schema));
            default -> Optional.empty();
        };
    }

    private static String whyNotText(JsonNode json, JsonNode schema) {
        if (json.isContainerNode()) {
            return ", not a " + (json.isArray() ? "list" : "map");
        }
        if (schema.has("pattern") || schema.has("enum")) {
            return " that is " + expected(schema);
        }
        return "; quote it, or YAML reads it as a " + json.getNodeType().name().toLowerCase(Locale.ROOT);
    }

    private static Optional<String> outOfBounds(JsonNode json, JsonNode schema) {
        String text = json.isTextual() ? json.asText() : "";
        return atMost(text.codePointCount(0, text.length()), schema.path("maxLength"), " characters")
                .or(() -> atMost(json.size(), schema.path("maxItems"), " items"))
                .or(() -> atMost(json.size(), schema.path("maxProperties"), " entries"))
                .or(() -> atMost(json.asDouble(), schema.path("maximum"), ""))
                .or(() -> unless(
                        !schema.has("minimum")
                                || json.asDouble() >= schema.path("minimum").asDouble(),
                        "must be at least " + schema.path("minimum").asLong()))
                .or(() -> json.isTextual()
                                && !matches(text, schema.path("pattern").asText())
                        ? Optional.of("must be " + expected(schema))
                        : Optional.empty());
    }

    /** Unlike Java's, Go's {@code $} does not match before a last line end. */
    private static boolean matches(String text, String pattern) {
        return pattern.isEmpty()
                || Pattern.compile(pattern.replaceFirst("\\$$", "\\\\z"))
                        .matcher(text)
                        .find();
    }

    private static String expected(JsonNode schema) {
        if (schema.has("enum")) {
            return schema.get("enum").valueStream().map(JsonNode::asText).collect(Collectors.joining(" or "));
        }
        if (schema.has("title")) {
            return schema.get("title").asText();
        }
        String pattern = schema.path("pattern").asText();
        return Stream.of("30s", "256Mi")
                .filter(example -> matches(example, pattern) && !matches("30", pattern))
                .findFirst()
                .map(example -> "a whole number with a unit, such as " + example)
                .orElse("of the form " + pattern);
    }

    private static Optional<String> atMost(double actual, JsonNode limit, String unit) {
        return limit.isMissingNode()
                ? Optional.empty()
                : unless(actual <= limit.asDouble(), "must be at most " + limit.asLong() + unit);
    }

    private static Optional<String> unless(boolean fine, String fault) {
        return fine ? Optional.empty() : Optional.of(fault);
    }

    private void refuse(List<String> path, int line, String message) {
        violations.accept(new Violation(path, line, message));
    }

    /** With no space after its colon, a value becomes part of its key, so what follows a colon is not shown. */
    private static String describe(List<String> path) {
        return path.stream().map(key -> key.replaceFirst("(?s)[:= ].*", "...")).collect(Collectors.joining("."));
    }

    private static List<String> append(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
