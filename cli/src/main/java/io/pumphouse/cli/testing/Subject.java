package io.pumphouse.cli.testing;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.cli.manifest.Finding;
import io.pumphouse.cli.manifest.Located;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.model.Json;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The manifests under test, planned as {@code validate} plans them. */
final class Subject {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\(\\s*\"?([\\w.\\-]+)");

    private final Manifests manifests;
    private final Planner planner;
    private final Map<Map<String, String>, Outcome> outcomes = new HashMap<>();

    Subject(Manifests manifests, Planner planner) {
        this.manifests = manifests;
        this.planner = planner;
    }

    /** With these values for the variables of every pump that reads them. */
    Outcome plan(Map<String, Located> variables) {
        List<String> known = pumps().stream().flatMap(Subject::variablesOf).toList();
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        variables.forEach((name, value) -> {
            if (known.stream().noneMatch(name::equalsIgnoreCase)) {
                throw Mistake.unknown(value, "no pump reads the variable " + name, name, known);
            }
            values.put(name, Shapes.text(value, name));
        });
        return outcomes.computeIfAbsent(Map.copyOf(values), absent -> {
            Resources written = manifests.resources();
            Map<ResourceId, CustomResource<?, ?>> declared = new TreeMap<>(written.declared());
            pumps().forEach(pump -> declared.put(ResourceId.of(pump), with(values, pump)));
            return planner.plan(
                    new Resources(declared, written.configMaps(), written.secrets()), Accepted.NONE, Instant.now());
        });
    }

    List<Finding> errors(Outcome outcome) {
        return manifests.findings(outcome).stream().filter(Finding::isError).toList();
    }

    /** Those that its SQL reads from a Secret that is not among the files, for which the planner has made up a value. */
    List<String> unknownVariables(PumpPlan plan) {
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        plan.variables().values().forEach((name, value) -> {
            if (!value.secret() || !value.value().isEmpty()) {
                known.add(name);
            }
        });
        return pumps().stream()
                .filter(pump -> Resources.nameOf(pump).equals(plan.id().name()))
                .filter(pump -> !pump.getSpec().optionsFrom().isEmpty())
                .flatMap(Subject::variablesOf)
                .filter(name -> !known.contains(name))
                .toList();
    }

    private List<Pump> pumps() {
        return manifests.resources().declared().values().stream()
                .filter(Pump.class::isInstance)
                .map(Pump.class::cast)
                .filter(pump -> pump.getSpec() != null)
                .toList();
    }

    private static Stream<String> variablesOf(Pump pump) {
        return VARIABLE.matcher(requireNonNullElse(pump.getSpec().sql(), ""))
                .results()
                .map(use -> use.group(1));
    }

    private static Pump with(Map<String, String> values, Pump pump) {
        Map<String, JsonNode> options = new TreeMap<>(pump.getSpec().options());
        variablesOf(pump).filter(values::containsKey).forEach(name -> {
            options.keySet().removeIf(name::equalsIgnoreCase);
            options.put(name, TextNode.valueOf(values.get(name)));
        });
        ObjectNode spec = Json.read(Json.write(pump.getSpec()), ObjectNode.class);
        spec.putObject("options").setAll(options);
        Pump changed = new Pump();
        changed.setMetadata(pump.getMetadata());
        changed.setSpec(Json.read(Json.write(spec), PumpSpec.class));
        return changed;
    }
}
