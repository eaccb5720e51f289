package io.pumphouse.cli;

import io.fabric8.kubernetes.client.LocalPortForward;
import io.pumphouse.cli.cluster.Inventory;
import io.pumphouse.cli.cluster.RuntimePod;
import io.pumphouse.cli.cluster.Tunnel;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.console.Interruption;
import io.pumphouse.cli.tap.RowPrinter;
import io.pumphouse.cli.tap.TapReader;
import io.pumphouse.cli.tap.TapSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints rows as they pass. */
@Command(
        name = "tap",
        description = {
            "Prints the rows that a pump inserts, a writer is given or a stream carries, from now until Ctrl-C.",
            "It never slows the pipeline: rows that it cannot keep up with are left out, and counted."
        },
        footer = {"  pumphouse tap count-orders -n shop", "  pumphouse tap stream/orders --limit 10 -o json"})
final class TapCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            paramLabel = "NAME",
            description = "A pump, a writer or a stream; pump/NAME, writer/NAME or stream/NAME says which.")
    private String name = "";

    @Option(names = "--limit", paramLabel = "N", description = "Ends after this many rows. Default: no limit.")
    private long limit = Long.MAX_VALUE;

    @Option(
            names = "--for",
            paramLabel = "TIME",
            converter = TimeSpan.class,
            description = "Ends after this long. Default: no limit.")
    private @Nullable Duration time;

    @Mixin
    private NamespaceOption namespace = new NamespaceOption();

    @Mixin
    private OutputOption output = new OutputOption();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    TapCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (limit < 1) {
            throw new CommandFailure("--limit must be at least 1");
        }
        return cluster.access().ask(namespace.name(), (client, home) -> {
            TapSite site = TapSite.find(name, new Inventory(client, home, false));
            site.notes().forEach(note -> console.tell("note: " + note));
            LocalPortForward forward = RuntimePod.of(client, site.member()).forward();
            try (Tunnel tunnel = new Tunnel(
                            forward.getLocalPort(), site.member().id().member(), forward);
                    Interruption interruption = new Interruption()) {
                new TapReader(tunnel, site.target(), new RowPrinter(console, output.json()), console)
                        .follow(limit, time, interruption);
                return ExitCode.OK;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
