package io.pumphouse.cli.discover;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.engine.plugin.ForeignEnd;
import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.sandbox.Unconfined;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.catalog.ParserColumn;
import io.pumphouse.model.option.DatabaseOptions;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.plan.DriverJar;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.spi.Connector;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.Sandbox;
import io.pumphouse.spi.SourceContext;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A site's connector with its effective options, which the planner works out from a trial pump, as it would for a real one. */
final class Probe {
    private static final String NAME = "pumphouse-discover";
    private static final String PARSER = "PARSER";

    final SecretMask mask;

    /** The PARSER that the server or the user has set. */
    final @Nullable String format;

    private final Plugins plugins = Plugins.onClassPath();
    private final ForeignPlan plan;
    private final Sandbox sandbox;
    private final String namespace;

    Probe(Site site, Resources given, Catalog catalog, List<DriverJar> drivers) {
        namespace = site.namespace();
        sandbox = new Unconfined(Path.of("").toAbsolutePath(), drivers);
        Planner planner = new Planner(catalog, PlanningMode.LOCAL);
        // Options of a format are known only once there is a PARSER, so each that can be discovered is tried.
        List<Map<String, String>> attempts = site.connector().equals("jdbc")
                ? List.of(Map.of(DatabaseOptions.QUERY_COLUMN.name(), "probe"))
                : List.of(Map.of(), Map.of(PARSER, "csv"), Map.of(PARSER, "json"));
        List<List<String>> failures = new ArrayList<>();
        for (Map<String, String> attempt : attempts) {
            Outcome outcome = planner.plan(resources(site, attempt, given), Accepted.NONE, Instant.now());
            Optional<ForeignPlan> planned = outcome.plans().values().stream()
                    .flatMap(runtime -> runtime.pipelines().stream())
                    .flatMap(pipeline -> pipeline.pumps().stream())
                    .map(pump -> pump.inputs().get(0).foreign())
                    .filter(Objects::nonNull)
                    .findFirst();
            if (planned.isPresent()) {
                plan = planned.get();
                format = attempt.isEmpty() ? plan.format() : null;
                mask = new SecretMask(plan.options().secrets().toList());
                if (!plan.connector().equals(site.connector())) {
                    throw new CommandFailure(
                            site.server() + " is a server of type " + plan.connector() + ", not " + site.connector());
                }
                return;
            }
            failures.add(errors(outcome));
        }
        throw new CommandFailure(String.join("; ", failures.get(Math.min(1, failures.size() - 1))));
    }

    /** The stream's own, which include its server's. The pump's add only what a source needs, such as a PARSER. */
    private static List<String> errors(Outcome outcome) {
        return Stream.of(ResourceKind.STREAM, ResourceKind.PUMP)
                .map(kind -> outcome.verdicts().entrySet().stream()
                        .filter(verdict -> verdict.getKey().kind() == kind)
                        .flatMap(verdict -> verdict.getValue().errors().stream())
                        .map(Problem::message)
                        .toList())
                .filter(messages -> !messages.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static Resources resources(Site site, Map<String, String> attempt, Resources given) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(attempt);
        options.putAll(site.streamOptions());
        List<Object> items = new ArrayList<>(List.of(
                item(
                        "ForeignStream",
                        NAME,
                        Map.of("server", site.server(), "columns", "probe VARCHAR", "options", options)),
                item("ForeignStream", NAME + "-out", Map.of("columns", "probe VARCHAR")),
                item(
                        "Pump",
                        NAME,
                        Map.of("sql", "INSERT INTO pumphouse_discover_out SELECT STREAM * FROM pumphouse_discover"))));
        if (site.serverOptions() != null) {
            items.add(item(
                    "ForeignServer", site.server(), Map.of("type", site.connector(), "options", site.serverOptions())));
        }
        InputStream json = new ByteArrayInputStream(Json.write(Map.of("kind", "List", "items", items)));
        Map<ResourceId, CustomResource<?, ?>> declared = new TreeMap<>(given.declared());
        declared.keySet().removeIf(id -> id.kind() != ResourceKind.SERVER);
        declared.putAll(Manifests.read(List.of(Path.of("-")), json, site.namespace(), false)
                .resources()
                .declared());
        return new Resources(declared, given.configMaps(), given.secrets());
    }

    private static Map<String, Object> item(String kind, String name, Map<String, Object> spec) {
        return Map.of(
                "apiVersion", ManifestText.API_VERSION, "kind", kind, "metadata", Map.of("name", name), "spec", spec);
    }

    boolean has(String option) {
        return plan.options().values().containsKey(option);
    }

    Optional<String> option(String name) {
        return Optional.ofNullable(plan.options().values().get(name)).map(OptionValue::value);
    }

    Connector connector() {
        return plugins.bind(plan).connector();
    }

    /** The stream as it would be with this format and these options too. */
    ForeignEnd as(String parser, Map<String, String> more) {
        Options options = plan.with(Options.of(more).values(), null).options();
        return plugins.bind(new ForeignPlan(plan.connector(), parser, options));
    }

    Parser parser(String parser, Map<String, String> more, List<Field> fields) {
        return as(parser, more).parser(fields, sandbox);
    }

    /** For reading what is there now, from its start. */
    SourceContext context(List<Column> columns, Supplier<Parser> parsers) {
        return new SourceContext(
                MemberId.pump(namespace, NAME),
                plan.options(),
                columns,
                parsers,
                StartPosition.EARLIEST,
                true,
                sandbox);
    }

    /** Whether a column of this name would get something other than the data's own field. */
    boolean isTaken(String column) {
        return column.equalsIgnoreCase("ROWTIME")
                || ParserColumn.named(column).isPresent()
                || connector().spec().columns().stream().anyMatch(own -> own.matches(column, Direction.SOURCE));
    }
}
