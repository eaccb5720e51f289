package io.pumphouse.cli.cluster;

import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.pumphouse.cli.console.CommandFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kubeconfig, and the flags that override it. Each means what it does to kubectl, and null is its default.
 *
 * @param as the user to impersonate
 */
public record Kubeconfig(
        @Nullable Path file,
        @Nullable String context,
        @Nullable String cluster,
        @Nullable String user,
        @Nullable String as,
        List<String> asGroups,
        @Nullable Duration requestTimeout) {

    public static Kubeconfig of(@Nullable Path file, @Nullable String context) {
        return new Kubeconfig(file, context, null, null, null, List.of(), null);
    }

    Config load() {
        List<io.fabric8.kubernetes.api.model.Config> files = parse();
        require(
                "cluster",
                cluster,
                files.stream().flatMap(f -> f.getClusters().stream()).map(NamedCluster::getName));
        require("user", user, files.stream().flatMap(f -> f.getUsers().stream()).map(NamedAuthInfo::getName));
        Config config = Config.empty();
        try {
            files.stream().flatMap(f -> f.getContexts().stream()).forEach(named -> {
                if (cluster != null) {
                    named.getContext().setCluster(cluster);
                }
                if (user != null) {
                    named.getContext().setUser(user);
                }
            });
            KubeConfigUtils.merge(config, context, files.toArray(io.fabric8.kubernetes.api.model.Config[]::new));
        } catch (RuntimeException e) {
            throw unreadable();
        }
        // The client would fall back to another context, and so to another cluster.
        if (config.getCurrentContext() == null
                || (context != null
                        && !context.equals(config.getCurrentContext().getName()))) {
            throw new CommandFailure(
                    "the kubeconfig has no " + (context == null ? "current context" : "context " + context)
                            + "; see 'kubectl config get-contexts', and name one with --context");
        }
        if (as != null) {
            config.setImpersonateUsername(as);
            config.setImpersonateGroups(asGroups.toArray(String[]::new));
        } else if (!asGroups.isEmpty()) {
            throw new CommandFailure("--as-group needs --as");
        }
        if (requestTimeout != null) {
            config.setRequestTimeout((int) Math.min(Integer.MAX_VALUE, requestTimeout.toMillis()));
        }
        config.setRequestRetryBackoffLimit(1);
        return config;
    }

    private List<io.fabric8.kubernetes.api.model.Config> parse() {
        List<Path> files = (file == null
                        ? Config.getKubeconfigFilenames().stream().map(Path::of)
                        : Stream.of(file))
                .filter(Files::isRegularFile)
                .toList();
        if (files.isEmpty()) {
            throw new CommandFailure((file == null ? "no kubeconfig was found" : file + " does not exist")
                    + "; name one with --kubeconfig or KUBECONFIG");
        }
        try {
            return files.stream()
                    .map(Path::toFile)
                    .map(KubeConfigUtils::parseConfig)
                    .toList();
        } catch (RuntimeException e) {
            throw unreadable();
        }
    }

    private static void require(String what, @Nullable String name, Stream<String> known) {
        if (name != null && known.noneMatch(name::equals)) {
            throw new CommandFailure(
                    "the kubeconfig has no " + what + " " + name + "; see 'kubectl config get-" + what + "s'");
        }
    }

    /** The parser's message could quote a token. */
    private static CommandFailure unreadable() {
        return new CommandFailure("the kubeconfig cannot be read; 'kubectl config view' says why");
    }
}
