package io.pumphouse.cli.testing;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.manifest.Finding;
import io.pumphouse.cli.manifest.Located;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.cli.manifest.YamlFile;
import io.pumphouse.cli.testing.standin.Rehearsal;
import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.spi.Format;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs the tests of files, one at a time. */
public final class TestRunner {
    private static final String[] FILE_KEYS = {"manifests", "namespace", "variables", "tests"};
    private static final String[] TEST_KEYS = {
        "name", "pumps", "variables", "at", "given", "steps", "expect", "ordered", "deadLetters"
    };

    private record Origin(List<Path> paths, String namespace) {}

    private final Catalog catalog;
    private final Planner planner;
    private final List<Format> formats = Plugins.onClassPath().formats();
    private final Map<Origin, Subject> subjects = new HashMap<>();
    private final List<Path> manifests;
    private final InputStream standardInput;
    private final Predicate<String> chosen;

    /**
     * Runs nothing yet.
     *
     * @param manifests if there are any, they take the place of those that a file names
     * @param chosen by its name, whether a test is to run
     */
    public TestRunner(Catalog catalog, List<Path> manifests, InputStream standardInput, Predicate<String> chosen) {
        this.catalog = catalog;
        this.manifests = manifests;
        this.standardInput = new BufferedInputStream(standardInput);
        this.standardInput.mark(YamlFile.MAX_BYTES + 2);
        this.chosen = chosen;
        planner = new Planner(catalog, PlanningMode.OFFLINE);
    }

    /** A fault of the file as a whole is one result, whichever tests are chosen. */
    public void run(Path file, Consumer<TestResult> results) throws IOException {
        List<Finding> findings = new ArrayList<>();
        List<Located> documents = YamlFile.readVerbatim(file.toString(), read(file), findings::add).stream()
                .filter(document -> !document.json().isNull())
                .toList();
        if (findings.isEmpty() && documents.isEmpty()) {
            findings.add(Finding.error(file.toString(), 0, "it holds no tests"));
        }
        for (Located document : findings.isEmpty() ? documents : List.<Located>of()) {
            try {
                run(file, document, results);
            } catch (Mistake mistake) {
                findings.add(finding(file, mistake));
            }
        }
        if (!findings.isEmpty()) {
            List<String> details = findings.stream()
                    .map(found -> Finding.error(found.file(), found.line(), found.message())
                            .toString())
                    .toList();
            results.accept(new TestResult(
                    file.toString(), findings.get(0).line(), "the file", TestResult.Status.ERROR, 0, details));
        }
    }

    private static String read(Path file) throws IOException {
        if (Files.size(file) > YamlFile.MAX_BYTES) {
            throw new CommandFailure(file + " is over the limit of 8 MiB; give its rows with file:");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new CommandFailure(file + " is not UTF-8; save it as that");
        }
    }

    private void run(Path file, Located document, Consumer<TestResult> results) throws IOException {
        Shapes.fields(document, "a test file", FILE_KEYS);
        List<Located> tests =
                document.child("tests").map(list -> Shapes.list(list, "tests")).orElse(List.of());
        if (tests.isEmpty()) {
            throw new Mistake(document, "it holds no tests; list them under tests");
        }
        Map<String, Located> byName = new LinkedHashMap<>();
        for (Located test : tests) {
            Shapes.fields(test, "a test", TEST_KEYS);
            Located name = test.child("name").orElseThrow(() -> new Mistake(test, "a test needs a name"));
            if (byName.put(Shapes.text(name, "name"), test) != null) {
                throw new Mistake(name, "another test has this name; rename one");
            }
        }
        for (Map.Entry<String, Located> test : byName.entrySet()) {
            if (chosen.test(test.getKey())) {
                results.accept(result(file, document, test.getKey(), test.getValue()));
            }
        }
    }

    private TestResult result(Path file, Located document, String name, Located test) throws IOException {
        long start = System.nanoTime();
        Subject subject = subject(file, document);
        TestResult.Status status = TestResult.Status.ERROR;
        List<String> details;
        try {
            Map<String, Located> variables = new LinkedHashMap<>();
            Stream.of(document, test)
                    .flatMap(owner -> owner.child("variables").stream())
                    .forEach(given -> variables.putAll(Shapes.map(given, "variables")));
            Outcome outcome = subject.plan(variables);
            details = subject.errors(outcome).stream().map(Finding::toString).toList();
            if (details.isEmpty()) {
                details = play(file, test, outcome, pumps(test, outcome, subject));
                status = details.isEmpty() ? TestResult.Status.PASS : TestResult.Status.FAIL;
            }
        } catch (Mistake mistake) {
            details = List.of(finding(file, mistake).toString());
        }
        double seconds = Duration.ofNanos(System.nanoTime() - start).toMillis() / 1000.0;
        return new TestResult(file.toString(), test.line(), name, status, seconds, details);
    }

    private Subject subject(Path file, Located document) throws IOException {
        List<Path> named = document.child("manifests")
                .map(paths -> (paths.json().isArray() ? Shapes.list(paths, "manifests") : List.of(paths))
                        .stream()
                                .map(path -> Shapes.<Path>parsed(path, "manifests", file::resolveSibling))
                                .toList())
                .orElse(List.of(folderOf(file)));
        String namespace = document.child("namespace")
                .map(given -> Shapes.text(given, "namespace"))
                .orElse("default");
        // Each namespace reads the piped manifests anew.
        standardInput.reset();
        return subjects.computeIfAbsent(
                new Origin(manifests.isEmpty() ? named : manifests, namespace),
                origin -> new Subject(Manifests.read(origin.paths, standardInput, namespace, true), planner));
    }

    private static List<PumpPlan> pumps(Located test, Outcome outcome, Subject subject) {
        Map<QualifiedName, PumpPlan> pumps = new TreeMap<>();
        outcome.plans().values().stream()
                .flatMap(plan -> plan.pipelines().stream())
                .flatMap(pipeline -> pipeline.pumps().stream())
                .forEach(pump -> pumps.put(pump.id().name(), pump));
        test.child("pumps").ifPresent(list -> {
            List<QualifiedName> named = new ArrayList<>();
            for (Located pump : Shapes.list(list, "pumps")) {
                String typed = Shapes.text(pump, "a pump");
                named.add(Shapes.named(typed, pump, pumps.keySet(), "the manifests hold no Pump " + typed));
            }
            pumps.keySet().retainAll(named);
        });
        if (pumps.isEmpty()) {
            throw new Mistake(test, "this test runs no pump");
        }
        for (PumpPlan pump : pumps.values()) {
            for (String variable : subject.unknownVariables(pump)) {
                throw new Mistake(
                        test,
                        "Pump/" + pump.id().name().name() + " takes " + variable
                                + " from a Secret that is not among the files; give it a value under variables");
            }
        }
        return List.copyOf(pumps.values());
    }

    private List<String> play(Path file, Located test, Outcome outcome, List<PumpPlan> pumps) throws IOException {
        Script script = new Script(test, pumps, file, catalog);
        SecretMask mask =
                new SecretMask(pumps.stream().flatMap(PumpPlan::secrets).toList());
        Rehearsal.Setup setup = new Rehearsal.Setup(
                outcome.plans().values(), pumps, script.open, script.tables, script.startMicros(), folderOf(file));
        try (Rehearsal rehearsal = new Rehearsal(setup, catalog, formats)) {
            return new ScriptRun(script, rehearsal, file.toString(), test.line())
                    .play().stream().map(mask::apply).toList();
        }
    }

    private static Path folderOf(Path file) {
        return requireNonNullElse(file.getParent(), Path.of("."));
    }

    private static Finding finding(Path file, Mistake mistake) {
        return Finding.error(file.toString(), mistake.line, String.valueOf(mistake.getMessage()));
    }
}
