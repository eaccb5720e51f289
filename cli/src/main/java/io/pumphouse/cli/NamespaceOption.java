package io.pumphouse.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code -n}, for a command that names what is in a cluster. It is apart from the rest, as manifests have it too. */
final class NamespaceOption {
    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            converter = NamespaceName.class,
            description = "Default: that of the context.")
    private @Nullable String namespace;

    /** Null is that of the context. */
    @Nullable
    String name() {
        return namespace;
    }
}
