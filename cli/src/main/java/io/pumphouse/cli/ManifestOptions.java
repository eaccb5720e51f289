package io.pumphouse.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that reads manifests. */
final class ManifestOptions {
    @Option(
            names = {"-f", "--filename"},
            required = true,
            arity = "1..*",
            paramLabel = "PATH",
            description = "Files of YAML or JSON, folders of them, or - for standard input.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            converter = NamespaceName.class,
            description = "The namespace of resources that name none. Default: default.")
    private @Nullable String namespace;

    @Mixin
    private FunctionJarsOption functions = new FunctionJarsOption();

    List<String> functionJars() {
        return functions.jars();
    }

    List<Path> paths() {
        return paths;
    }

    String namespace() {
        return requireNonNullElse(namespace, "default");
    }

    @Nullable
    String givenNamespace() {
        return namespace;
    }
}
