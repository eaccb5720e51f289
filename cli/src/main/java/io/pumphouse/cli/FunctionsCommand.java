package io.pumphouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.engine.function.LoadedJar;
import io.pumphouse.model.Json;
import io.pumphouse.model.catalog.FunctionSpec;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Prints what a PumpRuntime must say of some jars. */
@Command(
        name = "functions",
        description =
                "Prints the functionJars of a PumpRuntime for jars of Java functions. It runs none of their code.",
        footer = "  pumphouse functions target/shop-functions.jar")
final class FunctionsCommand implements Callable<Integer> {
    private record Declared(String path, String sha256, List<String> functions) {}

    private final Console console;

    @Parameters(arity = "1..*", paramLabel = "JAR", description = "Jars with methods marked @SqlFunction.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private OutputOption output = new OutputOption();

    FunctionsCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        List<LoadedJar> jars = files.stream()
                .map(file -> LoadedJar.read(file, String.valueOf(file.getFileName())))
                .toList();
        if (output.json()) {
            console.json(Map.of(
                    "functionJars",
                    jars.stream()
                            .map(jar -> new Declared(
                                    jar.identity().path(),
                                    jar.identity().sha256(),
                                    jar.specs().stream()
                                            .map(FunctionSpec::signature)
                                            .toList()))
                            .toList()));
            return ExitCode.OK;
        }
        PrintWriter out = console.out();
        out.println("functionJars:");
        for (LoadedJar jar : jars) {
            out.println("  - path: " + new String(Json.write(jar.identity().path()), UTF_8));
            out.println("    sha256: \"" + jar.identity().sha256() + "\"");
            out.println("    functions:");
            jar.specs().forEach(spec -> out.println("      - " + spec.signature()));
        }
        return ExitCode.OK;
    }
}
