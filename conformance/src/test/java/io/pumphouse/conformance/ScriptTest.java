package io.pumphouse.conformance;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Runs the scripts in src/test/resources/sql and the examples in docs/sql. -Dscript=REGEX picks some by name. */
class ScriptTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```[\\w-]*\n(.*?)^```$");
    private static final Pattern WANTED = Pattern.compile(System.getProperty("script", ""));

    @TestFactory
    List<DynamicNode> scripts() throws IOException {
        return all("src/test/resources/sql", text -> text);
    }

    /** The examples of a page are one script. */
    @TestFactory
    List<DynamicNode> examples() throws IOException {
        return all(
                "../docs/sql",
                page -> EXAMPLE.matcher(page)
                        .results()
                        .map(example -> example.group(1))
                        .filter(example -> example.lines().anyMatch(line -> line.startsWith("!")))
                        .collect(Collectors.joining()));
    }

    Session newSession() {
        return new Session();
    }

    private List<DynamicNode> all(String folder, UnaryOperator<String> scriptOf) throws IOException {
        List<DynamicNode> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString();
                if (WANTED.matcher(name).find()) {
                    List<Script.Directive> directives = Script.Directive.allIn(scriptOf.apply(Files.readString(file)));
                    scripts.add(
                            dynamicContainer(name, Stream.concat(calm(name, directives), disturbed(name, directives))));
                }
            }
        }
        return scripts;
    }

    private Stream<DynamicNode> calm(String file, List<Script.Directive> directives) {
        Script script = new Script(directives, Script.Disturbance.NONE, newSession());
        return IntStream.range(0, directives.size()).boxed().flatMap(place -> {
            Script.Directive directive = directives.get(place);
            return directive.listsCases()
                    ? directive.lines().stream()
                            .map(line -> dynamicTest(
                                    line,
                                    () -> blaming(file + ": " + line, () -> script.check(directive.name(), line))))
                    : Stream.of(dynamicTest(
                            directive.toString(), () -> blaming(file + ": " + directive, () -> script.run(place))));
        });
    }

    private Stream<DynamicNode> disturbed(String file, List<Script.Directive> directives) {
        return Stream.of(Script.Disturbance.RESTART, Script.Disturbance.EVICTION, Script.Disturbance.SHUFFLE)
                .filter(disturbance -> directives.stream()
                        .anyMatch(directive -> directive.name().equals("pump")))
                .map(disturbance -> dynamicTest(disturbance.name(), () -> {
                    Script script = new Script(directives, disturbance, newSession());
                    for (int i = 0; i < directives.size(); i++) {
                        int place = i;
                        if (!directives.get(place).listsCases()) {
                            blaming(
                                    file + " with " + disturbance + ": " + directives.get(place),
                                    () -> script.run(place));
                        }
                    }
                }));
    }

    /** Maven's summary numbers the tests that it lists, so the message must say which one failed. */
    private static void blaming(String what, Runnable test) {
        try {
            test.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(what + "\n" + e, e);
        }
    }
}
