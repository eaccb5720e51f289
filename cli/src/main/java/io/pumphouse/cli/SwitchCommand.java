package io.pumphouse.cli;

import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Target;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.console.TerminalText;
import io.pumphouse.cli.switching.Switch;
import io.pumphouse.crds.RunState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code start} and {@code stop} share. */
abstract class SwitchCommand implements Callable<Integer> {
    /** Sets {@code state: Started}. */
    @Command(
            name = "start",
            customSynopsis = "pumphouse start (NAME... | --all | -l SELECTOR) [OPTIONS]",
            description = "Starts pumps and writers, readers before their feeders, and waits until they run.",
            footer = {
                "  pumphouse start count-orders writer/totals-to-kafka -n shop",
                "  pumphouse start -l team=billing -A --dry-run"
            })
    static final class Start extends SwitchCommand {
        Start(Console console) {
            super(console, RunState.STARTED);
        }
    }

    /** Sets {@code state: Stopped}. */
    @Command(
            name = "stop",
            customSynopsis = "pumphouse stop (NAME... | --all | -l SELECTOR) [OPTIONS]",
            description =
                    "Stops pumps and writers, each after its feeders and once it has taken their rows. State is kept.",
            footer = {"  pumphouse stop count-orders -n shop", "  pumphouse stop --all -n shop --timeout 10m"})
    static final class Stop extends SwitchCommand {
        Stop(Console console) {
            super(console, RunState.STOPPED);
        }
    }

    private final Console console;
    private final RunState wanted;

    @Parameters(paramLabel = "NAME", description = "A pump or a writer; pump/NAME or writer/NAME says which.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--all", description = "Every pump and writer.")
    private boolean all;

    @Option(
            names = {"-l", "--selector"},
            paramLabel = "SELECTOR",
            description = "Those with these labels, as kubectl takes them.")
    private @Nullable String selector;

    @Option(names = "--dry-run", description = "Prints what it would change, in order, and changes nothing.")
    private boolean dryRun;

    @Option(names = "--no-wait", description = "Sets each state in order, and waits for nothing.")
    private boolean noWait;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = TimeSpan.class,
            description = "How long it waits in all. Default: 5m.")
    private Duration timeout = Duration.ofMinutes(5);

    @Mixin
    private ScopeOptions scope = new ScopeOptions();

    @Mixin
    private OutputOption output = new OutputOption();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private SwitchCommand(Console console, RunState wanted) {
        this.console = console;
        this.wanted = wanted;
    }

    @Override
    public Integer call() {
        // An empty selector matches everything, and is more likely an unset variable.
        if (Stream.of(!names.isEmpty(), all, selector != null && !selector.isBlank())
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new CommandFailure("give either names, --all or -l SELECTOR");
        }
        if (scope.everywhere() && !names.isEmpty()) {
            throw new CommandFailure("a name is in one namespace; give -n in place of -A");
        }
        List<Target> targets = names.stream().map(Target::parse).toList();
        List<Switch.Result> results = scope.ask(cluster, inventory -> {
            Topology topology = inventory.topology();
            Collection<Member> chosen = all
                    ? topology.members()
                    : targets.isEmpty()
                            ? inventory.members(selector)
                            : targets.stream()
                                    .map(target -> topology.named(target, inventory.home()))
                                    .toList();
            if (chosen.isEmpty()) {
                throw new CommandFailure(
                        "there is no pump or writer " + (all ? "" : "with those labels ") + inventory.where());
            }
            Switch change = new Switch(inventory, topology, chosen, wanted, console);
            return dryRun ? change.rehearse() : noWait ? change.setOnly() : change.carryOut(timeout);
        });
        if (output.json()) {
            console.json(results);
        } else {
            results.forEach(result -> console.out().println(TerminalText.of(result.toString())));
        }
        return results.stream().allMatch(Switch.Result::ok) ? ExitCode.OK : ExitCode.FAILED;
    }
}
