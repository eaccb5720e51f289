package io.pumphouse.cli;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.console.TerminalText;
import io.pumphouse.cli.manifest.Finding;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.cli.preview.Effect;
import io.pumphouse.cli.preview.Preview;
import io.pumphouse.cli.run.LocalCatalog;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Gives the verdict of the API server and the operator, with neither. */
@Command(
        name = "validate",
        description = {
            "Checks manifests as a cluster would, without one.",
            "Prints every error as file:line: Kind/name: message, and exits with 1 if there is any."
        },
        footer = {
            "  pumphouse validate -f samples/orders",
            "  pumphouse validate --against-cluster -n shop -f pipeline.yaml",
            "  kustomize build overlays/live | pumphouse validate -n shop -f -"
        })
final class ValidateCommand implements Callable<Integer> {
    /** The effects, and what was not checked, are those of a cluster. */
    private record Result(
            boolean valid, int resources, List<Finding> findings, List<Effect> effects, List<String> unchecked) {
        static Result of(Manifests manifests, Outcome outcome, List<Effect> effects, List<String> unchecked) {
            List<Finding> findings = manifests.findings(outcome);
            boolean valid = findings.stream().noneMatch(Finding::isError)
                    && effects.stream().noneMatch(Effect::fails);
            return new Result(valid, manifests.resources().declared().size(), findings, effects, unchecked);
        }
    }

    private final Console console;

    @Mixin
    private ManifestOptions input = new ManifestOptions();

    @Mixin
    private OutputOption output = new OutputOption();

    @Option(
            names = "--against-cluster",
            description =
                    "Lays the files over a cluster's resources, and tells whether each pump and writer keeps its state.")
    private boolean againstCluster;

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    ValidateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (!againstCluster && cluster.given()) {
            throw new CommandFailure("the kubeconfig's flags go with --against-cluster");
        }
        Result result = againstCluster ? inCluster() : alone();
        if (output.json()) {
            console.json(result);
        } else {
            print(result);
        }
        return result.valid ? ExitCode.OK : ExitCode.FAILED;
    }

    private Result alone() {
        Manifests manifests = Manifests.read(input.paths(), console.in(), input.namespace(), false);
        Outcome outcome = new Planner(LocalCatalog.with(input.functionJars()), PlanningMode.OFFLINE)
                .plan(manifests.resources(), Accepted.NONE, Instant.now());
        return Result.of(manifests, outcome, List.of(), List.of());
    }

    private Result inCluster() {
        return cluster.access().ask(input.givenNamespace(), (client, home) -> {
            Manifests manifests = Manifests.read(input.paths(), console.in(), home, false);
            Preview preview = Preview.of(client, manifests.resources(), LocalCatalog.with(input.functionJars()));
            // An API server refuses a malformed resource, so that has no effect to tell.
            return Result.of(
                    manifests,
                    preview.outcome(),
                    manifests.isWellFormed() ? preview.effects() : List.of(),
                    preview.unchecked());
        });
    }

    private void print(Result result) {
        result.findings.forEach(console::tell);
        result.unchecked.forEach(note -> console.tell("not checked: " + note));
        result.effects.forEach(effect -> console.out().println(TerminalText.of(effect.toString())));
        if (result.valid) {
            console.out()
                    .println(Console.count(result.resources, "resource") + " valid"
                            + (againstCluster && result.effects.isEmpty() ? "; no pump or writer changes" : ""));
        }
    }
}
