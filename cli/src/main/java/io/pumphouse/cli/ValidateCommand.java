package io.pumphouse.cli;

import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.manifest.Finding;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.cli.run.LocalCatalog;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Resources;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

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
    private final Console console;

    @Mixin
    private ManifestOptions input = new ManifestOptions();

    @Mixin
    private OutputOption output = new OutputOption();

    @Mixin
    private AgainstCluster cluster = new AgainstCluster();

    ValidateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (cluster.wanted()) {
            return cluster.validate(input, output, console);
        }
        Manifests manifests = Manifests.read(input.paths(), console.in(), input.namespace(), false);
        Resources resources = manifests.resources();
        List<Finding> findings =
                manifests.findings(new Planner(LocalCatalog.with(input.functionJars()), PlanningMode.OFFLINE)
                        .plan(resources, Accepted.NONE, Instant.now()));
        findings.forEach(console::tell);
        if (findings.stream().anyMatch(Finding::isError)) {
            return ExitCode.FAILED;
        }
        console.out().println(Console.count(resources.declared().size(), "resource") + " valid");
        return ExitCode.OK;
    }
}
