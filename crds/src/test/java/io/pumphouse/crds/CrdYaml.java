package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Generates a definition from its Java type, and adds what the annotations cannot say. */
final class CrdYaml {
    static final ObjectMapper YAML = YAMLMapper.builder()
            .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
            .enable(YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS)
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .build();

    private record PrinterColumn(String name, String type, String path, boolean wide) {}

    private static final PrinterColumn STATUS = text("Status", ".status.phase");
    private static final PrinterColumn AGE = new PrinterColumn("Age", "date", ".metadata.creationTimestamp", false);
    private static final PrinterColumn MESSAGE = wide("Message", ".status.message");

    private static final List<PrinterColumn> MEMBER = List.of(
            STATUS,
            text("From", ".status.from"),
            text("Into", ".status.into"),
            count("Rows", ".status.rows"),
            text("Lag", ".status.lag"),
            count("Errors", ".status.errors"),
            AGE,
            wide("Runtime", ".status.runtime"),
            wide("Delivery", ".status.delivery"),
            MESSAGE);

    /** The generator would sort them by path, and give each a priority of 0, which the server drops. */
    private static final Map<Class<?>, List<PrinterColumn>> COLUMNS = Map.of(
            Pump.class, MEMBER,
            SinkWriter.class, MEMBER,
            ForeignServer.class, List.of(STATUS, text("Type", ".spec.type"), AGE, MESSAGE),
            ForeignStream.class, List.of(STATUS, text("Server", ".spec.server"), AGE, MESSAGE),
            PumpRuntime.class,
                    List.of(
                            STATUS,
                            count("Pipelines", ".status.pipelines"),
                            count("Started", ".status.started"),
                            count("Workers", ".status.workers"),
                            AGE,
                            MESSAGE));

    private CrdYaml() {}

    static String of(Class<? extends HasMetadata> kind, Path scratch) throws IOException {
        new CRDGenerator()
                .customResourceClasses(List.of(kind))
                .inOutputDir(scratch.toFile())
                .generate();
        JsonNode crd = YAML.readTree(scratch.resolve(HasMetadata.getFullResourceName(kind) + "-v1.yml")
                .toFile());
        // Deleting a definition deletes every resource of its kind, so no tool may do it on the way.
        ((ObjectNode) crd.get("metadata"))
                .putObject("annotations")
                .put("helm.sh/resource-policy", "keep")
                .put("argocd.argoproj.io/sync-options", "Prune=false,Delete=false")
                .put("kustomize.toolkit.fluxcd.io/prune", "disabled");
        ObjectNode version = (ObjectNode) crd.at("/spec/versions/0");
        ArrayNode columns = version.putArray("additionalPrinterColumns");
        for (PrinterColumn column : COLUMNS.get(kind)) {
            ObjectNode node = columns.addObject()
                    .put("name", column.name())
                    .put("type", column.type())
                    .put("jsonPath", column.path());
            if (column.wide()) {
                node.put("priority", 1);
            }
        }
        ObjectNode schema = (ObjectNode) version.at("/schema/openAPIV3Schema");
        schema.put("description", kind.getAnnotation(JsonClassDescription.class).value());
        if (kind != PumpRuntime.class) {
            schema.putArray("required").add("spec");
        }
        ((ObjectNode) schema.at("/properties/spec")).put("description", "What you want. The operator never writes it.");
        ObjectNode status = (ObjectNode) schema.at("/properties/status");
        status.put("description", "What the operator last saw.");
        // With no status at all, kstatus would take a new resource to be ready.
        status.putObject("default").put("observedGeneration", -1);
        boundIntegers(schema);
        return "# Generated from the Java types in crds/ by: mvn test -pl crds -Dcrds.update\n"
                + YAML.writeValueAsString(crd);
    }

    /** A number that does not fit its Java field would make the whole resource unreadable. */
    private static void boundIntegers(JsonNode node) {
        if (node instanceof ObjectNode schema && schema.path("type").asText().equals("integer")) {
            long minimum = schema.path("minimum").asLong(Integer.MIN_VALUE);
            // A bound is stored as a double, which holds whole numbers exactly up to here.
            long maximum = schema.path("maximum").asLong(schema.has("minimum") ? 1L << 53 : Integer.MAX_VALUE);
            schema.put("minimum", minimum).put("maximum", maximum);
        }
        // The server takes the two branches of an int-or-string only as they are.
        if (!node.has("x-kubernetes-int-or-string")) {
            node.forEach(CrdYaml::boundIntegers);
        }
    }

    private static PrinterColumn text(String name, String path) {
        return new PrinterColumn(name, "string", path, false);
    }

    private static PrinterColumn count(String name, String path) {
        return new PrinterColumn(name, "integer", path, false);
    }

    private static PrinterColumn wide(String name, String path) {
        return new PrinterColumn(name, "string", path, true);
    }
}
