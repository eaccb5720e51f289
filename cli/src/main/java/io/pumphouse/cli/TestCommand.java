package io.pumphouse.cli;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.console.TerminalText;
import io.pumphouse.cli.run.LocalCatalog;
import io.pumphouse.cli.testing.JUnitReport;
import io.pumphouse.cli.testing.TestFiles;
import io.pumphouse.cli.testing.TestResult;
import io.pumphouse.cli.testing.TestRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs test files. */
@Command(
        name = "test",
        description = {
            "Gives pumps rows and compares what comes out, with no outside system.",
            "Exits with 1 if a test fails, or if there is none."
        },
        footer = {
            "  pumphouse test samples",
            "  pumphouse test samples/orders --name late --junit results.xml",
            "  kustomize build overlays/live | pumphouse test tests -f -"
        })
final class TestCommand implements Callable<Integer> {
    private record Report(long passed, long failed, List<TestResult> tests) {}

    private final Console console;

    @Parameters(
            paramLabel = "PATH",
            description = "Test files, or folders to search for *" + TestFiles.SUFFIX + ". Default: the current one.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = {"-f", "--filename"},
            paramLabel = "PATH",
            description = "Manifests to test, in place of each file's own; - is standard input. May be repeated.")
    private List<Path> manifests = new ArrayList<>();

    @Option(names = "--name", paramLabel = "TEXT", description = "Runs only the tests with this in their names.")
    private String name = "";

    @Option(names = "--junit", paramLabel = "FILE", description = "Also writes the results here, as JUnit XML.")
    private @Nullable Path junit;

    @Mixin
    private FunctionJarsOption functions = new FunctionJarsOption();

    @Mixin
    private OutputOption output = new OutputOption();

    TestCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        List<Path> files = TestFiles.in(paths.isEmpty() ? List.of(Path.of(".")) : paths);
        TestRunner runner = new TestRunner(
                LocalCatalog.with(functions.jars()),
                manifests,
                console.in(),
                test -> test.toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT)));
        List<TestResult> results = new ArrayList<>();
        for (Path file : files) {
            runner.run(file, result -> {
                results.add(result);
                if (!output.json()) {
                    print(result);
                }
            });
        }
        if (results.isEmpty()) {
            throw new CommandFailure("no test has '" + name + "' in its name");
        }
        if (junit != null) {
            JUnitReport.write(results, junit);
        }
        long passed = results.stream()
                .filter(result -> result.status() == TestResult.Status.PASS)
                .count();
        long failed = results.size() - passed;
        if (output.json()) {
            console.json(new Report(passed, failed, results));
        } else {
            console.out()
                    .println(
                            Console.count(passed, "test") + " passed" + (failed == 0 ? "" : ", " + failed + " failed"));
        }
        return failed == 0 ? ExitCode.OK : ExitCode.FAILED;
    }

    private void print(TestResult result) {
        console.out().println(TerminalText.of("%-5s %s: %s".formatted(result.status(), result.file(), result.name())));
        result.details().forEach(line -> console.out().println("      " + TerminalText.of(line)));
    }
}
