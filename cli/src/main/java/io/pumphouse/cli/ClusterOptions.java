package io.pumphouse.cli;

import io.pumphouse.cli.cluster.ClusterAccess;
import io.pumphouse.cli.cluster.Kubeconfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reaches a cluster, as kubectl spells them. */
final class ClusterOptions {
    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "Default: $KUBECONFIG, or ~/.kube/config.")
    private @Nullable Path kubeconfig;

    @Option(names = "--context", paramLabel = "NAME", description = "Default: the current context.")
    private @Nullable String context;

    @Option(names = "--cluster", paramLabel = "NAME", description = "A cluster of the kubeconfig, for the context's.")
    private @Nullable String cluster;

    @Option(names = "--user", paramLabel = "NAME", description = "A user of the kubeconfig, for the context's.")
    private @Nullable String user;

    @Option(names = "--as", paramLabel = "USER", description = "The user or service account to impersonate.")
    private @Nullable String as;

    @Option(names = "--as-group", paramLabel = "GROUP", description = "A group to impersonate. May be repeated.")
    private List<String> asGroups = new ArrayList<>();

    @Option(
            names = "--request-timeout",
            paramLabel = "TIME",
            converter = TimeSpan.class,
            description = "How long the API server may take to answer. Default: 10s.")
    private @Nullable Duration requestTimeout;

    boolean given() {
        return !kubeconfig().equals(Kubeconfig.of(null, null));
    }

    ClusterAccess access() {
        return new ClusterAccess(kubeconfig());
    }

    private Kubeconfig kubeconfig() {
        return new Kubeconfig(kubeconfig, context, cluster, user, as, asGroups, requestTimeout);
    }
}
