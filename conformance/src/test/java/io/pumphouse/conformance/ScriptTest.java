package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.planner.sql.SqlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Runs the scripts in src/test/resources/sql. The README beside the pom lists their directives. */
class ScriptTest {
    @TestFactory
    List<DynamicNode> scripts() throws IOException {
        List<DynamicNode> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/sql"))) {
            for (Path file : files.sorted().toList()) {
                Session session = new Session();
                String text = Files.readString(file).replaceAll("(?m)^#.*$", "");
                scripts.add(dynamicContainer(
                        file.getFileName().toString(),
                        Stream.of(text.split("(?m)^!")).skip(1).flatMap(block -> directive(session, block))));
            }
        }
        return scripts;
    }

    private static Stream<DynamicNode> directive(Session session, String block) {
        String name = block.split("\\s", 2)[0];
        String body = block.substring(name.length()).strip();
        if (name.equals("eval") || name.equals("refuse") || name.equals("columns")) {
            return body.lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> dynamicTest(line, () -> check(session, name, line)));
        }
        return Stream.of(dynamicTest(block.strip(), () -> run(session, name, body)));
    }

    private static void run(Session session, String name, String body) {
        List<String> lines = body.lines().map(String::strip).toList();
        String[] pair = body.split("\\s+", 2);
        switch (name) {
            case "stream" -> session.stream(pair[0], pair[1]);
            case "set", "secret" ->
                session.variables.put(pair[0], new OptionValue(pair[1], name.equals("secret"), false));
            case "pump" -> session.pump(body);
            case "edit" -> {
                assertThat(Session.stateShapes(session.compile(body))).isEqualTo(Session.stateShapes(session.plan));
                session.edit(body);
            }
            case "reshapes" ->
                assertThat(Session.stateShapes(session.compile(body))).isNotEqualTo(Session.stateShapes(session.plan));
            case "shape" -> assertThat(Session.stateShapes(session.plan)).isEqualTo(lines);
            case "reads" ->
                assertThat(session.scan().used().stream()
                                .map(i -> session.scan().columns().get(i).name()))
                        .containsExactly(body.split(", ", -1));
            case "in" -> session.send(lines);
            case "watermark" -> session.watermark(body.equals("end") ? Receiver.END_OF_TIME : Session.micros(body));
            case "horizon" -> session.horizon = Session.micros(body);
            case "restart" -> session.restart();
            case "evict" -> session.evict();
            case "out" -> {
                List<String> bad = drain(session.badRows);
                assertThat(drain(session.output)).containsExactlyInAnyOrderElementsOf(lines);
                assertThat(bad).isEmpty();
            }
            case "bad" ->
                assertThat(drain(session.badRows))
                        .hasSameSizeAs(lines)
                        .zipSatisfy(
                                lines, (actual, expected) -> assertThat(actual).startsWith(expected));
            default -> throw new IllegalArgumentException("no directive " + name);
        }
    }

    private static void check(Session session, String name, String line) {
        String[] parts = line.strip().split("\\s+=> ", 2);
        String actual;
        try {
            actual = switch (name) {
                case "eval" -> evaluate(session, parts[0]);
                case "columns" ->
                    Session.COMPILER.columns(parts[0]).stream()
                            .map(Column::toString)
                            .collect(Collectors.joining(", "));
                default -> "accepted: " + session.compile(parts[0]).id();
            };
        } catch (SqlException e) {
            actual = (name.equals("eval") ? "refused" : e.line() + ":" + e.column()) + " " + e.getMessage();
        }
        assertThat(actual).as(parts[0]).matches(Pattern.quote(parts[1]).replace("…", "\\E.*\\Q"));
    }

    private static String evaluate(Session session, String expression) {
        session.stream("one_row", "unused INT").stream("as_text", "text VARCHAR");
        session.pump("INSERT INTO as_text SELECT STREAM CAST(" + expression + " AS VARCHAR) FROM one_row")
                .send(List.of("0"));
        if (!session.badRows.isEmpty()) {
            return "bad " + drain(session.badRows).get(0).replaceFirst(".*: ", "");
        }
        Expr value = ((StepPlan.Calc) session.plan).projections().get(0);
        boolean wrapped = value instanceof Expr.Call call && call.operator() == Operator.CAST;
        return (wrapped ? value.children().get(0) : value).type() + " ["
                + drain(session.output).get(0) + "]";
    }

    private static List<String> drain(List<String> list) {
        List<String> copy = List.copyOf(list);
        list.clear();
        return copy;
    }
}
