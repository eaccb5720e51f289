package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.pumphouse.engine.function.FunctionLibrary;
import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.planner.sql.FormSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the example of every function and operator, and holds the reference to the declarations. -Ddocs.update rewrites it. */
class FunctionReferenceTest {
    private static final Path PAGE = Path.of("../docs/sql/functions.md");
    private static final String MARK = "<!-- What follows is generated: mvn test -pl conformance -Ddocs.update -->\n";

    private static List<FormSpec> entries() {
        List<FormSpec> entries = new ArrayList<>(FormSpec.all());
        FunctionLibrary.byTopic()
                .forEach((topic, specs) -> specs.stream()
                        .collect(Collectors.groupingBy(FunctionSpec::example, LinkedHashMap::new, Collectors.toList()))
                        .forEach((example, aliases) -> entries.add(new FormSpec(
                                topic,
                                aliases.stream()
                                        .map(FunctionReferenceTest::syntax)
                                        .collect(Collectors.joining(", ")),
                                aliases.get(0).description(),
                                example))));
        return entries;
    }

    private static String syntax(FunctionSpec spec) {
        return spec.parameters().isEmpty()
                        && !spec.example().contains(spec.name() + "(")
                        && !spec.result().kind().isFloating()
                ? spec.name()
                : spec.parameters().stream()
                        .map(FunctionSpec.Parameter::name)
                        .collect(Collectors.joining(", ", spec.name() + "(", ")"));
    }

    @TestFactory
    Stream<DynamicTest> examplesGiveWhatTheySay() {
        Session session = new Session().stream("s", "unused INT").stream("t", "result VARCHAR");
        return entries().stream()
                .map(entry -> dynamicTest(entry.syntax(), () -> {
                    String[] example = entry.example().split(" => ", 2);
                    session.output.clear();
                    session.pump("INSERT INTO t SELECT STREAM CAST(" + example[0] + " AS VARCHAR) FROM s")
                            .send(List.of("0"));
                    assertThat(session.output).as(example[0]).containsExactly(example[1]);
                }));
    }

    @Test
    void thePageIsUpToDate() throws IOException {
        String page = Files.readString(PAGE);
        StringBuilder expected = new StringBuilder(page.substring(0, page.indexOf(MARK) + MARK.length()));
        entries().stream()
                .collect(Collectors.groupingBy(FormSpec::topic, LinkedHashMap::new, Collectors.toList()))
                .forEach((topic, entries) -> {
                    expected.append("\n## " + topic + "\n\n| Write | Meaning | Example | Gives |\n|---|---|---|---|\n");
                    entries.forEach(entry -> expected.append(row(entry)));
                });
        if (System.getProperty("docs.update") != null) {
            Files.writeString(PAGE, expected);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(expected.toString());
    }

    private static String row(FormSpec entry) {
        String[] example = entry.example().split(" => ", 2);
        return Stream.of(
                        "`" + entry.syntax() + "`", entry.description(), "`" + example[0] + "`", "`" + example[1] + "`")
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
