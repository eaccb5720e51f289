package io.pumphouse.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.pumphouse.engine.function.FunctionLibrary;
import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.function.Notation;
import io.pumphouse.model.type.TypeKind;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Whatever a row holds, each function gives a value or makes a bad row; it never stops the pump. */
class FunctionEdgeTest {
    private static final int ROWS = 300;
    private static final Map<TypeKind, String> VALUES = Map.of(
            TypeKind.INTEGER, "0;-1;65;1114112;2147483647;-2147483648",
            TypeKind.BIGINT, "0;1;2;-1;-2;2147483648;9223372036854775807;-9223372036854775808",
            TypeKind.DOUBLE, "0;-1;1;0.5;4.9e-324;1.7e308;NaN;-Infinity",
            TypeKind.TIMESTAMP, "0001-01-01 00:00:00;1969-12-31 23:59:59.999999;9999-12-31 23:59:59.999999",
            TypeKind.TIME, "00:00:00;23:59:59.999999",
            TypeKind.ARRAY, "[];[null];[\"é\",\"\"]",
            TypeKind.VARBINARY, ";00;FFFE00C3",
            TypeKind.VARCHAR,
                    ";a;10;é😀é;😀;%;%e;\\;$;${;$9;\";[;a,\"b\\;«»;=;[1,{\"a\":[];{\"a\":\"\\ud800\"};99999999999999999999;"
                            + "Feb 30 99:00:00 x;<1>1 2026-01-01T€;a b c [d] \"e\\");

    /** The first of each is valid, and stands in the SQL where a constant is needed. */
    private static final Map<Notation, String> NOTATIONS = Map.of(
            Notation.REGEX, "(.)(x)?;;(;^;(?<=.)(é*);\\b;\\uD83D;[^a]{2}",
            Notation.DATE_FORMAT, "yyyy;;';y M d;XXXX;z;G u F W;SSS",
            Notation.ZONE, "Pacific/Apia;+18:00;-18:00;;Z/",
            Notation.UNIT, "YEAR",
            Notation.TIME_FIELD, "MINUTE",
            Notation.JSON_PATH, "$.a;$;$[1].a[3];;$[",
            Notation.COLUMNS, "a TYPE VARCHAR(2) START 1 FOR 2, b TYPE INT START 0",
            Notation.LOG_FORMAT, "%h %l %u %t \"%r\"");

    private final Random random = new Random(4);

    @TestFactory
    Stream<DynamicTest> functions() {
        return FunctionLibrary.specs().stream()
                .filter(spec -> !spec.parameters().isEmpty()
                        && spec.parameterTypes().stream()
                                .noneMatch(type -> type.kind().isInterval()))
                .map(spec -> dynamicTest(spec.signature(), () -> check(spec)));
    }

    private void check(FunctionSpec spec) {
        List<FunctionSpec.Parameter> parameters = spec.parameters();
        String columns = IntStream.range(0, parameters.size())
                .mapToObj(i -> "p" + i + " " + parameters.get(i).type())
                .collect(joining(", "));
        String arguments = IntStream.range(0, parameters.size())
                .mapToObj(i -> argument(spec, i))
                .collect(joining(", "));
        Session session = new Session().stream("s", columns).stream("t", "absent BOOLEAN");
        session.pump("INSERT INTO t SELECT STREAM \"%s\"(%s) IS NULL FROM s".formatted(spec.name(), arguments))
                .send(Stream.generate(() -> parameters.stream().map(this::value).collect(joining("|")))
                        .limit(ROWS)
                        .toList());
        assertThat(session.output.size() + session.badRows.size()).isEqualTo(ROWS);
        assertThat(session.output).as(spec.signature()).isNotEmpty();
        assertThat(session.badRows).noneMatch(message -> message.contains("Exception"));
    }

    private static String argument(FunctionSpec spec, int place) {
        FunctionSpec.Parameter parameter = spec.parameters().get(place);
        boolean constant = parameter.notation() != null
                && (spec.result().kind() == TypeKind.ROW || choices(parameter).size() == 1);
        if (!constant) {
            return "p" + place;
        }
        return spec.name().startsWith("VARIABLE")
                ? "3"
                : "'" + choices(parameter).get(0) + "'";
    }

    private String value(FunctionSpec.Parameter parameter) {
        List<String> choices = choices(parameter);
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> choices(FunctionSpec.Parameter parameter) {
        String list = parameter.notation() == null
                ? VALUES.get(parameter.type().kind())
                : NOTATIONS.get(parameter.notation());
        return List.of(list.split(";", -1));
    }
}
