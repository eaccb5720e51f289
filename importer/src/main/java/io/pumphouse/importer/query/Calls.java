package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.Definition;
import io.pumphouse.importer.script.Place;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Function calls: their types, the averages that were whole numbers, and the script's own functions. */
record Calls(Text text, Queries queries, Expressions expressions, Scope scope) {
    private static final String[] SEPARATORS = {",", "FROM", "FOR", "TO", "BY", "PLACING", "ESCAPE"};

    private static final Map<String, String> NEW_NAMES =
            Map.of("MILLIS_TO_TIMESTAMP", "TO_TIMESTAMP", "TIMESTAMP_TO_MILLIS", "UNIX_TIMESTAMP");

    /** Whether FROM here is that of NTH_VALUE(...) FROM LAST. */
    static boolean isFromEnd(Span span, int index) {
        return span.is(index - 1, ")", "FROM")
                && (span.is(index + 1, "FIRST") || span.is(index + 1, "LAST"))
                && Set.of("OVER", "IGNORE", "RESPECT").contains(span.keyword(index + 2));
    }

    /** Reads the call whose name lies from {@code start} to {@code bracket}. */
    Expressions.Operand call(Span span, int start, int bracket) {
        Span inside = span.inside(bracket);
        int end = suffixes(span, span.after(bracket));
        Span call = span.sub(start, end);
        List<Token> name = span.sub(start, bracket).nameParts();
        String function = name.get(name.size() - 1).name().toUpperCase(Locale.ROOT);
        Definition own = text.workspace()
                .database
                .find(Definition.Family.FUNCTION, text.header().candidates(name));
        Value value;
        if (own instanceof Definition.SqlRoutine routine) {
            value = new Inlining(text, routine).inline(call, inside, expressions);
        } else if (function.equals("CAST")) {
            value = cast(inside);
        } else if (function.equals("AVG")) {
            value = average(call, inside);
        } else if (function.equals("FLOOR_TIME") && text.isSpringQl()) {
            value = SpringWindow.floorTime(text, call, inside, expressions, scope);
        } else {
            if (own != null) {
                reportExternal(
                        text, own, call.place(), "rewrite this in SQL, or have an admin add a function of that name");
            }
            if (own == null && NEW_NAMES.containsKey(function)) {
                function = NEW_NAMES.get(function);
                text.replace(span.sub(start, bracket), function);
            }
            value = builtIn(function, inside);
        }
        return new Expressions.Operand(value, end);
    }

    static void reportExternal(Text text, Definition routine, Place call, String advice) {
        text.notes()
                .error(
                        call,
                        "function " + routine.header().key() + " was written in Java for the old server; " + advice);
    }

    private int suffixes(Span span, int start) {
        int at = start;
        while (true) {
            if (isFromEnd(span, at) || span.is(at + 1, "NULLS")) {
                at += 2;
            } else if (span.is(at, "FILTER", "(", "WHERE")) {
                expressions.value(span.inside(at + 1).from(1));
                at = span.after(at + 1);
            } else if (span.is(at, "OVER", "(")) {
                expressions.value(span.inside(at + 1));
                return span.after(at + 1);
            } else if (span.is(at, "OVER") && span.isName(at + 1)) {
                text.protect(span.sub(at + 1, at + 2));
                return at + 2;
            } else {
                return at;
            }
        }
    }

    private Value cast(Span inside) {
        int as = inside.find("AS");
        Value operand = expressions.value(inside.sub(0, as));
        SqlType type = text.grammar().type(inside.from(as + 1).compact());
        if (type != null && !type.kind().isText()) {
            operand.suggest(type, Guess.Evidence.SUITS);
        }
        return Value.of(type);
    }

    /** The old AVG of integers dropped the fraction, as dividing them does. */
    private Value average(Span call, Span inside) {
        Value argument = expressions.value(inside).suggest(SqlType.DOUBLE, Guess.Evidence.SUITS);
        if (text.isSpringQl()) {
            return Value.of(SqlType.DOUBLE);
        }
        if (argument.is(TypeKind::isInteger)) {
            String rest = text.of(call.from(1));
            text.replace(call, "(SUM" + rest + " / COUNT" + rest + ")");
        } else if (argument.type() == null) {
            text.notes().warn(call.place(), "if this averages integers, the result now keeps its fraction");
        }
        return Value.of(argument.type());
    }

    private Value builtIn(String function, Span inside) {
        if (Queries.isQuery(inside)) {
            queries.operand(inside);
            return Value.UNKNOWN;
        }
        boolean startsWithUnit = function.equals("EXTRACT") || function.matches("TIMESTAMP(ADD|DIFF)");
        Span list = startsWithUnit ? inside.from(2) : inside;
        if (function.matches("FLOOR|CEIL|CEILING") && list.find("TO") < list.size()) {
            return asTime(expressions.value(list.sub(0, list.find("TO"))));
        }
        List<Value> arguments = (function.equals("POSITION") ? list.split("IN", ",") : list.split(SEPARATORS))
                .stream().map(expressions::value).toList();
        Value first = arguments.isEmpty() ? Value.UNKNOWN : arguments.get(0);
        Value last = arguments.isEmpty() ? Value.UNKNOWN : arguments.get(arguments.size() - 1);
        return switch (function) {
            case "COUNT", "POSITION" -> Value.of(SqlType.BIGINT);
            case "MIN", "MAX", "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE", "NULLIF", "MONOTONIC" -> first;
            case "LAG" -> arguments.size() > 2 ? Value.common(List.of(first, last)) : first;
            case "COALESCE" -> {
                arguments.forEach(argument -> argument.liken(last));
                yield Value.common(arguments);
            }
            case "SUM", "ABS", "FLOOR", "CEIL", "CEILING", "ROUND" ->
                first.suggest(SqlType.DOUBLE, Guess.Evidence.SUITS);
            case "MOD" -> Value.common(arguments).suggest(SqlType.BIGINT, Guess.Evidence.FEEDS);
            case "STEP" -> last.isNumber() ? first.suggest(SqlType.BIGINT, Guess.Evidence.FEEDS) : asTime(first);
            case "EXTRACT" -> {
                asTime(first);
                yield Value.of(inside.is(0, "SECOND") ? SqlType.DOUBLE : SqlType.BIGINT);
            }
            case "STDDEV_POP", "STDDEV_SAMP", "VAR_POP", "VAR_SAMP", "EXP_AVG" -> {
                first.suggest(SqlType.DOUBLE, Guess.Evidence.SUITS);
                yield Value.of(SqlType.DOUBLE);
            }
            case "UPPER", "LOWER", "INITCAP", "SUBSTRING" -> Value.of(first.type());
            case "TRIM" -> Value.of(last.type());
            default -> fromCatalog(function, arguments);
        };
    }

    private static Value asTime(Value argument) {
        return Value.of(
                argument.suggest(SqlType.TIMESTAMP, Guess.Evidence.NEEDS).type());
    }

    private Value fromCatalog(String function, List<Value> arguments) {
        List<FunctionSpec> signatures = text.workspace().catalog.functions().stream()
                .filter(spec -> spec.name().equalsIgnoreCase(function)
                        && spec.parameters().size() == arguments.size())
                .toList();
        for (FunctionSpec signature : signatures) {
            for (int i = 0; i < arguments.size(); i++) {
                SqlType parameter = signature.parameters().get(i).type();
                boolean onlyThis = signatures.size() == 1
                        && (parameter.kind().isInteger() || parameter.kind() == TypeKind.TIMESTAMP);
                arguments.get(i).suggest(parameter, onlyThis ? Guess.Evidence.NEEDS : Guess.Evidence.SUITS);
            }
        }
        List<SqlType> results =
                signatures.stream().map(FunctionSpec::result).distinct().toList();
        return results.size() == 1 ? Value.of(results.get(0)) : Value.UNKNOWN;
    }
}
