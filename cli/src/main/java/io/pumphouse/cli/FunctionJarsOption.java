package io.pumphouse.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --functions} of every command that plans. */
final class FunctionJarsOption {
    @Option(
            names = "--functions",
            paramLabel = "JAR",
            description = "A jar of Java functions that every pump may call. May be repeated.")
    private List<Path> jars = new ArrayList<>();

    List<String> jars() {
        return jars.stream()
                .map(jar -> jar.toAbsolutePath().normalize().toString())
                .toList();
    }
}
