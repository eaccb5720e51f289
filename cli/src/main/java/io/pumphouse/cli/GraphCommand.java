package io.pumphouse.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.cli.cluster.Inventory;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Sample;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.graph.Diagrams;
import io.pumphouse.cli.graph.Graph;
import io.pumphouse.cli.graph.TreeDrawing;
import io.pumphouse.cli.manifest.Finding;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Draws the pipelines of a cluster or of manifests. */
@Command(
        name = "graph",
        description =
                "Draws streams, pumps and writers: those of a cluster, with live rates, or with -f those of manifests.",
        footer = {
            "  pumphouse graph -n shop",
            "  pumphouse graph -f samples/orders -o mermaid",
            "  pumphouse graph -A -o dot | dot -Tsvg > pipelines.svg"
        })
final class GraphCommand implements Callable<Integer> {
    private enum Form {
        TEXT,
        MERMAID,
        DOT,
        JSON
    }

    private final Console console;

    @Option(
            names = {"-f", "--filename"},
            arity = "1..*",
            paramLabel = "PATH",
            description = "Manifests, in place of a cluster.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORM",
            description = "text, the default, mermaid, dot or json.")
    private Form form = Form.TEXT;

    @Mixin
    private ScopeOptions scope = new ScopeOptions();

    @Mixin
    private IntervalOption interval = new IntervalOption();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    GraphCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (!paths.isEmpty() && (cluster.given() || scope.everywhere())) {
            throw new CommandFailure("-A and the kubeconfig's flags do not go with -f");
        }
        Graph graph = paths.isEmpty() ? scope.ask(cluster, this::ofCluster) : ofManifests();
        if (graph.nodes().isEmpty()) {
            console.tell("There is no stream, pump or writer.");
        }
        switch (form) {
            case TEXT -> new TreeDrawing(graph).lines().forEach(console.out()::println);
            case MERMAID -> Diagrams.mermaid(graph).forEach(console.out()::println);
            case DOT -> Diagrams.dot(graph).forEach(console.out()::println);
            case JSON -> console.json(graph);
        }
        return ExitCode.OK;
    }

    private Graph ofCluster(Inventory inventory) {
        Topology topology = inventory.topology();
        Sample sample = interval.sample(inventory, topology.members());
        sample.tellGaps(console);
        return Graph.of(
                topology, inventory.listIfAllowed(ResourceKind.STREAM).orElse(List.of()), sample, inventory.implied());
    }

    /** What is invalid is drawn as far as it can be read, since a drawing helps to find a missing stream or a cycle. */
    private Graph ofManifests() {
        String home = requireNonNullElse(scope.namespace(), "default");
        Manifests manifests = Manifests.read(paths, console.in(), home, false);
        Resources resources = manifests.resources();
        Outcome outcome =
                new Planner(Catalog.bundled(), PlanningMode.OFFLINE).plan(resources, Accepted.NONE, Instant.now());
        manifests.findings(outcome).stream().filter(Finding::isError).forEach(console::tell);
        if (!manifests.isWellFormed()) {
            throw new CommandFailure("nothing was drawn; mend the errors above");
        }
        List<Member> members = new ArrayList<>();
        outcome.verdicts().forEach((id, verdict) -> {
            if (verdict.member() != null) {
                members.add(Member.of(requireNonNull(resources.declared().get(id)), verdict.member()));
            }
        });
        Set<String> namespaces = resources.declared().keySet().stream()
                .map(ResourceId::namespace)
                .collect(Collectors.toSet());
        return Graph.of(
                new Topology(members),
                resources.declared().values(),
                Sample.NONE,
                namespaces.size() == 1 ? namespaces.iterator().next() : "");
    }
}
