package io.pumphouse.cli;

import io.pumphouse.cli.cluster.Inventory;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code -n} and {@code -A}, for a command that can take in all namespaces. */
final class ScopeOptions {
    @Mixin
    private NamespaceOption namespace = new NamespaceOption();

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "In all namespaces.")
    private boolean everywhere;

    boolean everywhere() {
        return everywhere;
    }

    /** Null is that of the context. */
    @Nullable
    String namespace() {
        return namespace.name();
    }

    <T> T ask(ClusterOptions cluster, Function<Inventory, T> question) {
        return cluster.access()
                .ask(namespace.name(), (client, home) -> question.apply(new Inventory(client, home, everywhere)));
    }
}
