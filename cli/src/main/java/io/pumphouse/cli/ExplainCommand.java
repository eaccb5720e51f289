package io.pumphouse.cli;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.console.TerminalText;
import io.pumphouse.cli.explain.ExplainedPump;
import io.pumphouse.cli.explain.Explanation;
import io.pumphouse.cli.manifest.Finding;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.cli.run.LocalCatalog;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Spelling;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Plans manifests as {@code validate} does, and shows what their pumps would do. */
@Command(
        name = "explain",
        description = "Shows the steps, state, delivery and effective options of pumps.",
        customSynopsis = "pumphouse explain [PUMP...] -f PATH... [-n NAME] [--functions JAR] [-o FORM]",
        footer = {"  pumphouse explain -f samples/orders", "  pumphouse explain count-orders -f samples/orders"})
final class ExplainCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "PUMP", description = "NAME or NAMESPACE/NAME, before -f. Default: every pump.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private ManifestOptions input = new ManifestOptions();

    @Mixin
    private OutputOption output = new OutputOption();

    ExplainCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Manifests manifests = Manifests.read(input.paths(), console.in(), input.namespace(), false);
        Outcome outcome = new Planner(LocalCatalog.with(input.functionJars()), PlanningMode.OFFLINE)
                .plan(manifests.resources(), Accepted.NONE, Instant.now());
        List<Finding> findings = manifests.findings(outcome);
        findings.forEach(console::tell);
        if (findings.stream().anyMatch(Finding::isError)) {
            return ExitCode.FAILED;
        }
        List<ExplainedPump> pumps =
                chosen(outcome).stream().map(new Explanation(outcome)::of).toList();
        if (output.json()) {
            console.json(Map.of("pumps", pumps));
            return ExitCode.OK;
        }
        for (int i = 0; i < pumps.size(); i++) {
            if (i > 0) {
                console.out().println();
            }
            pumps.get(i).lines().forEach(line -> console.out().println(TerminalText.of(line)));
        }
        return ExitCode.OK;
    }

    private List<PumpPlan> chosen(Outcome outcome) {
        List<PumpPlan> all = outcome.plans().values().stream()
                .flatMap(RuntimePlan::members)
                .filter(PumpPlan.class::isInstance)
                .map(PumpPlan.class::cast)
                .sorted(Comparator.comparing(pump -> pump.id().name().toString()))
                .toList();
        if (all.isEmpty()) {
            throw new CommandFailure("the manifests hold no Pump");
        }
        return names.isEmpty()
                ? all
                : names.stream().flatMap(name -> named(name, all).stream()).toList();
    }

    /** With no namespace, it is every pump of that name. */
    private static List<PumpPlan> named(String typed, List<PumpPlan> all) {
        String wanted = typed.toLowerCase(Locale.ROOT).replace('_', '-');
        List<PumpPlan> found = all.stream()
                .filter(pump -> pump.id().name().name().equals(wanted)
                        || pump.id().name().toString().equals(wanted))
                .toList();
        if (found.isEmpty()) {
            throw new CommandFailure("the manifests hold no Pump " + typed
                    + Spelling.nearest(
                                    wanted,
                                    all.stream().map(pump -> pump.id().name()).map(QualifiedName::name))
                            .map(near -> "; did you mean " + near + "?")
                            .orElse(""));
        }
        return found;
    }
}
