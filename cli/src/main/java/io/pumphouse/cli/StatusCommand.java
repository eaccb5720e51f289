package io.pumphouse.cli;

import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Sample;
import io.pumphouse.cli.cluster.Target;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.status.Examination;
import io.pumphouse.cli.status.Examiner;
import io.pumphouse.cli.status.Overview;
import io.pumphouse.cli.status.StatusText;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Shows how pumps fare, and why. */
@Command(
        name = "status",
        description = {
            "Shows a cluster's pumps and writers, and what needs attention.",
            "Given a name, it says why that one lags or does not run, and what to do."
        },
        footer = {"  pumphouse status -A", "  pumphouse status count-orders -n shop"})
final class StatusCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "A pump or a writer; pump/NAME or writer/NAME says which.")
    private @Nullable String name;

    @Mixin
    private ScopeOptions scope = new ScopeOptions();

    @Mixin
    private IntervalOption interval = new IntervalOption();

    @Mixin
    private OutputOption output = new OutputOption();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    StatusCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (name != null && scope.everywhere()) {
            throw new CommandFailure("a name is in one namespace; give -n in place of -A");
        }
        Target target = name == null ? null : Target.parse(name);
        return scope.ask(cluster, inventory -> {
            Topology topology = inventory.topology();
            Member one = target == null ? null : topology.named(target, inventory.home());
            Sample sample = interval.sample(inventory, one == null ? topology.members() : List.of(one));
            sample.tellGaps(console);
            Examiner examiner = new Examiner(inventory, topology, sample);
            if (one == null) {
                Overview overview = examiner.overview();
                if (overview.members().isEmpty()) {
                    console.tell("There is no pump or writer " + inventory.where() + ".");
                }
                show(overview, () -> StatusText.print(overview, console.out()));
            } else {
                Examination examination = examiner.examine(one);
                show(examination, () -> StatusText.print(examination, console.out()));
            }
            return ExitCode.OK;
        });
    }

    private void show(Object result, Runnable asText) {
        if (output.json()) {
            console.json(result);
        } else {
            asText.run();
        }
    }
}
