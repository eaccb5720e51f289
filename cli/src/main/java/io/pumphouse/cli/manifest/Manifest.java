package io.pumphouse.cli.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.pumphouse.planner.api.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One resource as it is written, checked as the API server would check it. */
final class Manifest {
    private static final Pattern DATA_KEY = Pattern.compile("(?!\\.\\.|\\.$)[-._a-zA-Z0-9]{1,253}");
    private static final int MAX_DATA_BYTES = 1 << 20;

    private final String file;
    private final Located document;
    private final Kind kind;
    private final List<SchemaCheck.Violation> violations = new ArrayList<>();
    private final JsonNode usable;

    Manifest(String file, Located document, Kind kind) {
        this.file = file;
        this.document = document;
        this.kind = kind;
        usable = new SchemaCheck(violations::add)
                .check(document, kind.schema(), List.of())
                .orElse(MissingNode.getInstance());
        if (kind.isCore()) {
            checkData();
        }
    }

    private void checkData() {
        long bytes = 0;
        for (String section : List.of("data", "binaryData", "stringData")) {
            boolean encoded = section.equals(kind == Kind.SECRET ? "data" : "binaryData");
            for (Map.Entry<String, JsonNode> entry :
                    document.json().path(section).properties()) {
                int size = entry.getValue().asText().getBytes(UTF_8).length;
                bytes += encoded ? size / 4 * 3 : size;
                if (!DATA_KEY.matcher(entry.getKey()).matches()) {
                    // The key is not shown: a line that lacks a space after its colon makes the value part of it.
                    refuse(
                            List.of(section, entry.getKey()),
                            "a key of " + section + " may hold only letters, digits, - _ and .");
                }
            }
        }
        if (bytes > MAX_DATA_BYTES) {
            refuse(List.of(), "its data is over the limit of 1 MiB");
        }
    }

    void start() {
        if ((kind == Kind.PUMP || kind == Kind.SINK_WRITER) && usable.path("spec") instanceof ObjectNode spec) {
            spec.put("state", "Started");
        }
    }

    void refuse(List<String> path, String message) {
        violations.add(new SchemaCheck.Violation(path, document.nearest(path).line(), message));
    }

    Stream<Finding> refusals() {
        return violations.stream().map(violation -> finding(violation.line(), violation.message(), true));
    }

    /** Empty when it has no name. One that is refused is given as it was likely meant. */
    Optional<HasMetadata> resource(String defaultNamespace) {
        if (name().isEmpty()) {
            return Optional.empty();
        }
        ObjectMeta metadata = new ObjectMeta();
        metadata.setName(name());
        String namespace = usable.at("/metadata/namespace").asText();
        metadata.setNamespace(namespace.isEmpty() ? defaultNamespace : namespace);
        metadata.setLabels(Kind.strings(usable.at("/metadata/labels")));
        HasMetadata resource = kind.create(usable);
        resource.setMetadata(metadata);
        return Optional.of(resource);
    }

    /** Empty when the schema has already refused that field. */
    Optional<Finding> locate(Problem problem, boolean isError) {
        if (violations.stream().anyMatch(violation -> violation.path().equals(problem.field()))) {
            return Optional.empty();
        }
        Located field = document.nearest(problem.field());
        Located.Place place = field.placeOf(problem.line(), problem.column());
        return Optional.of(finding(place.line(), problem.message(), isError).atColumn(place.column()));
    }

    /** About the resource as a whole. */
    Finding remark(String message, boolean isError) {
        return finding(document.nearest(List.of("metadata", "name")).line(), message, isError);
    }

    String place() {
        return file + ":" + document.nearest(List.of("metadata", "name")).line();
    }

    private Finding finding(int line, String message, boolean isError) {
        return new Finding(file, line, name().isEmpty() ? kind.toString() : kind + "/" + name(), message, isError);
    }

    private String name() {
        return document.json()
                .at("/metadata/name")
                .asText(usable.at("/metadata/name").asText());
    }
}
