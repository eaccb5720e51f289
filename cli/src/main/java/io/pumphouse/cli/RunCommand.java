package io.pumphouse.cli;

import io.pumphouse.app.MaskedLog;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.Interruption;
import io.pumphouse.cli.run.Job;
import io.pumphouse.cli.run.LocalRun;
import io.pumphouse.cli.run.PlannedJob;
import io.pumphouse.cli.run.StateFolder;
import io.pumphouse.model.plan.Workers;
import io.pumphouse.planner.api.Accepted;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs manifests with no cluster. */
@Command(
        name = "run",
        description = {
            "Runs manifests in this process, ConfigMaps and Secrets included.",
            "Exits with 0, with 3 if rows became dead letters, or with 1 on failure. Ctrl-C drains and stops."
        },
        footer = {
            "  pumphouse run -f samples/orders --data samples/orders --once",
            "  pumphouse run -f pipeline.yaml -f login.yaml --state state --start-all"
        })
final class RunCommand implements Callable<Integer> {
    private final Console console;
    private final MaskedLog log;

    @Mixin
    private ManifestOptions input = new ManifestOptions();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where relative paths start. Default: the current folder.")
    private Path data = Path.of("");

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Keeps positions, windows and dead letters here, so that a second run resumes.")
    private @Nullable Path state;

    @Option(names = "--once", description = "Takes what the sources hold now as all there is, and ends.")
    private boolean once;

    @Option(names = "--start-all", description = "Starts every pump and writer, whatever its state.")
    private boolean startAll;

    @Option(
            names = "--give-up-after",
            paramLabel = "TIME",
            converter = TimeSpan.class,
            description = "With --once, fails when an outage lets no row move for this long. Default: 30s.")
    private Duration patience = Duration.ofSeconds(30);

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "Divides the work among this many threads, on Flink in this process. Default: 1.")
    private int workers = 1;

    @Option(
            names = "--driver-jar",
            paramLabel = "JAR",
            description = "A client that Pumphouse does not ship, such as a JDBC driver. May be repeated.")
    private List<Path> driverJars = new ArrayList<>();

    @Mixin
    private OutputOption output = new OutputOption();

    RunCommand(Console console, MaskedLog log) {
        this.console = console;
        this.log = log;
    }

    @Override
    public Integer call() throws IOException {
        if (workers < 1 || workers > Workers.MOST) {
            throw new CommandFailure("--workers must be from 1 to " + Workers.MOST);
        }
        Job job = Job.of(input.paths(), input.namespace(), startAll, data)
                .withFunctions(input.functionJars())
                .withDrivers(driverJars);
        try (StateFolder lasting = state == null ? null : StateFolder.at(state)) {
            PlannedJob planned = PlannedJob.of(job, lasting == null ? Accepted.NONE : lasting.accepted(), console.in());
            planned.check(console);
            // Until now Ctrl-C ends the process at once, as there is nothing to drain or remove.
            try (Interruption interruption = new Interruption();
                    StateFolder folder = lasting == null ? StateFolder.temporary() : lasting) {
                PlannedJob complete = planned.withTokens(folder);
                log.hide(complete.secrets());
                LocalRun run = new LocalRun(complete, folder, console, workers);
                int exitCode = once ? run.once(patience, interruption) : run.untilStopped(interruption);
                if (output.json()) {
                    console.json(Map.of("exitCode", exitCode, "members", run.summaries()));
                }
                return exitCode;
            }
        }
    }
}
