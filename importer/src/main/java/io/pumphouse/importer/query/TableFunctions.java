package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.Definition;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.planner.sql.UdxAdvice;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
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
            if (!argument.is(0, "CURSOR", "(")) {
                new Expressions(text, queries, scope).value(argument);
            } else if (cursor == null) {
                cursor = argument.from(1);
                input = queries.query(argument.inside(1)).fields();
            } else {
                queries.operand(argument.inside(1));
            }
        }
        List<Token> name = call.sub(0, bracket).nameParts();
        String function = name.get(name.size() - 1).name().toUpperCase(Locale.ROOT);
        Definition own = text.workspace()
                .database
                .find(Definition.Family.FUNCTION, text.header().candidates(name));
        Definition.ExternalRoutine routine = own instanceof Definition.ExternalRoutine external ? external : null;
        // StreamLab declared its throttle outside the scripts that it wrote.
        if (cursor != null && (routine == null ? function.equals("THROTTLE") : routine.isThrottle())) {
            text.notes().warn(call.place(), "the throttle is dropped: the same rows now pass at full speed");
            text.edits().unwrap(table, cursor, "(", ")");
            return input;
        }
        JsonParserCall parser = routine == null
                ? null
                : JsonParserCall.of(arguments, routine.parsed()).orElse(null);
        if (cursor != null && parser != null) {
            text.notes()
                    .warn(
                            call.place(),
                            "the parser is now JSON_VALUE, which looks only at the top level of one object");
            text.edits().unwrap(table, cursor, "(" + parser.selectFrom() + "(", "))");
            return Stream.concat(input.stream(), parser.fields().stream()).toList();
        }
        if (routine != null && routine.isGroupRank()) {
            function = "GROUP_RANK";
            text.replace(call.sub(0, bracket), function);
        } else if (own != null) {
            String advice = UdxAdvice.of(function)
                    .or(() -> UdxAdvice.of(routine == null ? "" : routine.method()))
                    .orElse("rewrite this in SQL, or with a scalar function that an admin adds, and UNNEST");
            Calls.reportExternal(text, own, call.place(), advice);
            return List.of(Field.run(null));
        }
        if (function.startsWith("RANDOM_CUT_FOREST")) {
            text.notes().warn(call.place(), "anomaly scores will not equal the old ones, so check any threshold");
        }
        Value column = arguments.size() > 1 ? namedColumn(input, arguments.get(1)) : Value.UNKNOWN;
        return builtIn(function, input, column, arguments);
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
                Field rank = field(named ? arguments.get(2).get(0).value() : "", SqlType.INTEGER);
                yield Stream.concat(input.stream(), Stream.of(rank)).toList();
            }
            default -> List.of(Field.run(null));
        };
    }

    private static List<Field> measured(List<Field> input, Field... added) {
        for (Field field : input) {
            field.value()
                    .suggest(SqlType.DOUBLE, Guess.Evidence.SUITS)
                    .guesses()
                    .forEach(Guess::measure);
            Undeclared owner = field.owner();
            if (owner != null) {
                owner.measure();
            }
        }
        return Stream.concat(input.stream(), Stream.of(added)).toList();
    }

    private static Field field(String name, SqlType type) {
        return Field.of(name, Value.of(type));
    }
}
