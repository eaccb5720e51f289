package io.pumphouse.cli;

import io.pumphouse.cli.cluster.Inventory;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Sample;
import java.time.Duration;
import java.util.Collection;
import picocli.CommandLine.Option;

/** For a command that shows live rates. */
final class IntervalOption {
    @Option(
            names = "--interval",
            paramLabel = "TIME",
            converter = TimeSpan.class,
            description = "For how long the pods are measured; with 0s they are not asked. Default: 3s.")
    private Duration interval = Duration.ofSeconds(3);

    Sample sample(Inventory cluster, Collection<Member> members) {
        return Sample.take(cluster.client(), members, interval);
    }
}
