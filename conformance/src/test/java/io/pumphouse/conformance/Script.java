package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.planner.sql.SqlException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of a script. The README beside the pom lists the directives. */
final class Script {
    /** What is done to a pump with state, none of which may change its rows. */
    enum Disturbance {
        NONE,
        RESTART,
        EVICTION,
        SHUFFLE
    }

    record Directive(String name, String body) {
        static List<Directive> allIn(String script) {
            return Stream.of(script.replaceAll("(?m)^#.*$", "").split("(?m)^!"))
                    .skip(1)
                    .map(block -> (block + " ").split("\\s", 2))
                    .map(parts -> new Directive(parts[0], parts[1].strip()))
                    .toList();
        }

        /** Whether each line is a case of its own. */
        boolean listsCases() {
            return List.of("eval", "refuse", "columns").contains(name);
        }

        List<String> lines() {
            return body.lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
        }

        @Override
        public String toString() {
            return "!" + name + " " + body;
        }
    }

    final Session session;
    private final Random random = new Random(4);
    private final List<Directive> directives;
    private final Disturbance disturbance;

    Script(List<Directive> directives, Disturbance disturbance) {
        this(directives, disturbance, new Session());
    }

    Script(List<Directive> directives, Disturbance disturbance, Session session) {
        this.session = session;
        this.directives = directives;
        this.disturbance = disturbance;
    }

    /** Bad rows may depend on the order of arrival, so the input before them is not shuffled. */
    private void feed(int place) {
        List<String> lines = directives.get(place).lines();
        boolean named = session.knows(lines.get(0));
        String stream = named ? lines.get(0) : session.scan().stream().name();
        List<String> rows = new ArrayList<>(lines.subList(named ? 1 : 0, lines.size()));
        boolean keepsOrder = directives.get(place).name().equals("sequence")
                || (place + 1 < directives.size()
                        && directives.get(place + 1).name().equals("bad"));
        switch (session.hasState() && !session.isTable(stream) ? disturbance : Disturbance.NONE) {
            case NONE -> session.send(stream, rows);
            case RESTART -> {
                int half = (rows.size() + 1) / 2;
                session.send(stream, rows.subList(0, half));
                session.resume();
                if (half < rows.size()) {
                    session.send(stream, rows.subList(half, rows.size()));
                }
            }
            case EVICTION ->
                rows.forEach(row -> {
                    session.send(stream, List.of(row));
                    session.evict();
                });
            case SHUFFLE -> session.send(stream, keepsOrder ? rows : shuffled(stream, rows));
        }
    }

    /** Rows with one ROWTIME keep their order. */
    private List<String> shuffled(String stream, List<String> rows) {
        Map<Long, Double> ranks = new HashMap<>();
        rows.forEach(row -> ranks.putIfAbsent(session.rowtime(stream, row), random.nextDouble()));
        return rows.stream()
                .sorted(Comparator.comparing(row -> ranks.get(session.rowtime(stream, row))))
                .toList();
    }

    private void watermark(String body) {
        String[] pair = body.split("\\s+", 2);
        if (pair.length == 2 && session.knows(pair[0])) {
            session.watermark(pair[0], time(pair[1]));
        } else {
            session.watermark(time(body));
        }
        if (disturbance == Disturbance.EVICTION) {
            session.evict();
        }
    }

    private static long time(String text) {
        return text.equals("end") ? Receiver.END_OF_TIME : Session.micros(text);
    }

    void run(int place) {
        String name = directives.get(place).name();
        String body = directives.get(place).body();
        List<String> lines = directives.get(place).lines();
        String[] pair = body.split("\\s+", 2);
        switch (name) {
            case "stream" -> session.stream(pair[0], pair[1]);
            case "table" -> session.table(pair[0], pair[1]);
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
            case "in", "sequence" -> feed(place);
            case "watermark" -> watermark(body);
            case "promises" -> assertThat(session.outputWatermark).isEqualTo(time(body));
            case "clock" -> session.clock = Session.micros(body);
            case "horizon" -> session.horizon = Session.micros(body);
            case "restart" -> session.restart();
            case "evict" -> session.evict();
            case "out", "ordered" -> {
                List<String> bad = drain(session.badRows);
                List<String> rows = drain(session.output);
                assertThat(bad).isEmpty();
                assertThat(rows).containsExactlyInAnyOrderElementsOf(lines);
                if (name.equals("ordered") && session.keepsOrder()) {
                    assertThat(rows).containsExactlyElementsOf(lines);
                }
            }
            case "bad" ->
                assertThat(inOrder(drain(session.badRows)))
                        .hasSameSizeAs(lines)
                        .zipSatisfy(
                                inOrder(lines),
                                (actual, expected) -> assertThat(actual).startsWith(expected));
            default -> throw new IllegalArgumentException("no directive " + name);
        }
    }

    void check(String name, String line) {
        String[] parts = line.strip().split("\\s+=> ", 2);
        String actual;
        try {
            actual = switch (name) {
                case "eval" -> evaluate(parts[0]);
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

    private String evaluate(String expression) {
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

    private List<String> inOrder(List<String> messages) {
        return session.keepsOrder() ? messages : messages.stream().sorted().toList();
    }

    private static List<String> drain(List<String> list) {
        List<String> copy = List.copyOf(list);
        list.clear();
        return copy;
    }
}
