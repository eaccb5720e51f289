package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.Definition;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.type.SqlType;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** The columns that {@code TABLE(f(CURSOR(...), ...))} gives, and those that it needs. */
record TableFunctions(Text text, Queries queries, Scope scope) {
    List<Field> read(Span table) {
        Span call = table.is(0, "TABLE", "(") || table.is(0, "STREAM", "(") ? table.inside(1) : table;
        int bracket = call.afterName(0);
        if (!call.isName(0) || !call.is(bracket, "(")) {
            return List.of(Field.run(null));
        }
        List<Span> arguments = call.inside(bracket).split(",");
        Span cursor = null;
        List<Field> input = List.of();
        for (Span argument : arguments) {
            if (argument.is(0, "CURSOR", "(")) {
                cursor = argument.from(1);
                input = queries.query(argument.inside(1)).fields();
            } else {
                new Expressions(text, queries, scope).value(argument);
            }
        }
        List<Token> name = call.sub(0, bracket).nameParts();
        Definition own = text.workspace()
                .database
                .find(Definition.Family.FUNCTION, text.header().candidates(name));
        if (own instanceof Definition.ExternalRoutine routine && routine.isThrottle() && cursor != null) {
            text.notes().warn(call.place(), "the throttle is dropped: the same rows now pass at full speed");
            text.edits().unwrap(table, cursor);
            return input;
        }
        if (own != null) {
            Calls.reportExternal(text, own, call.place());
            return List.of(Field.run(null));
        }
        Value column = arguments.size() > 1 ? namedColumn(input, arguments.get(1)) : Value.UNKNOWN;
        return builtIn(name.get(name.size() - 1).name(), input, column, arguments);
    }

    /** Some functions name a column of their input in a string. */
    private Value namedColumn(List<Field> input, Span argument) {
        if (!argument.isKind(0, Token.Kind.STRING) || argument.get(0).value().isEmpty()) {
            return Value.UNKNOWN;
        }
        String name = argument.get(0).value();
        List<Source> sources = List.of(new Source("", "", input, null, new HashSet<>()));
        return Scope.declared(sources, name)
                .map(match -> match.field().value())
                .orElseGet(() -> Scope.of(sources).undeclared(sources, name));
    }

    private static List<Field> builtIn(String function, List<Field> input, Value column, List<Span> arguments) {
        Field score = field("ANOMALY_SCORE", SqlType.DOUBLE);
        return switch (function) {
            case "TOP_K_ITEMS_TUMBLING" -> List.of(Field.of("ITEM", column), field("ITEM_COUNT", SqlType.BIGINT));
            case "COUNT_DISTINCT_ITEMS_TUMBLING" -> List.of(field("NUMBER_OF_DISTINCT_ITEMS", SqlType.BIGINT));
            case "RANDOM_CUT_FOREST" -> measured(input, score);
            case "RANDOM_CUT_FOREST_WITH_EXPLANATION" ->
                measured(input, score, field("ANOMALY_EXPLANATION", SqlType.VARCHAR));
            case "HOTSPOTS" -> measured(input, field("HOTSPOTS_RESULT", SqlType.VARCHAR));
            case "GROUP_RANK" -> {
                boolean named = arguments.size() > 2 && arguments.get(2).isKind(0, Token.Kind.STRING);
                yield measured(input, field(named ? arguments.get(2).get(0).value() : "", SqlType.INTEGER));
            }
            default -> List.of(Field.run(null));
        };
    }

    private static List<Field> measured(List<Field> input, Field... added) {
        input.forEach(field -> field.value().suggest(SqlType.DOUBLE, Guess.Evidence.SUITS));
        return Stream.concat(input.stream(), Stream.of(added)).toList();
    }

    private static Field field(String name, SqlType type) {
        return Field.of(name, Value.of(type));
    }
}
