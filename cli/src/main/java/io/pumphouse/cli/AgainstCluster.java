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
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code validate --against-cluster}. */
final class AgainstCluster {
    /** The result as JSON. */
    private record Result(boolean valid, List<Finding> findings, List<Effect> effects, List<String> unchecked) {}

    @Option(
            names = "--against-cluster",
            description =
                    "Lays the files over the cluster's resources, and tells whether each pump and writer keeps its state.")
    private boolean wanted;

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    boolean wanted() {
        if (!wanted && cluster.given()) {
            throw new CommandFailure("the kubeconfig's flags go with --against-cluster");
        }
        return wanted;
    }

    int validate(ManifestOptions input, OutputOption output, Console console) {
        Result result = cluster.access().ask(input.givenNamespace(), (client, home) -> {
            Manifests manifests = Manifests.read(input.paths(), console.in(), home, false);
            Preview preview = Preview.of(client, manifests.resources(), LocalCatalog.with(input.functionJars()));
            List<Finding> findings = manifests.findings(preview.outcome());
            // An API server refuses a malformed resource, so what it would do to state is not asked.
            List<Effect> effects = manifests.isWellFormed() ? preview.effects() : List.of();
            boolean valid = findings.stream().noneMatch(Finding::isError)
                    && effects.stream().noneMatch(Effect::fails);
            return new Result(valid, findings, effects, preview.unchecked());
        });
        if (output.json()) {
            console.json(result);
        } else {
            result.findings.forEach(console::tell);
            result.unchecked.forEach(note -> console.tell("not checked: " + note));
            result.effects.forEach(effect -> console.out().println(TerminalText.of(effect.toString())));
            if (result.valid && result.effects.isEmpty()) {
                console.out().println("No pump or writer changes.");
            }
        }
        return result.valid ? ExitCode.OK : ExitCode.FAILED;
    }
}
