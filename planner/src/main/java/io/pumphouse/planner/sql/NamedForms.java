package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions whose types follow from their arguments, or that stand for an operator or another function. */
final class NamedForms {
    interface Form {
        Expr plan(Functions functions, Arguments arguments);
    }

    private static final int ANY = Integer.MAX_VALUE;
    private static final String NESTED = "Arrays, maps and rows";
    private static final Pattern NAME = Pattern.compile("([A-Z_]+)\\(");
    private static final Map<String, Form> FORMS = new HashMap<>();
    private static final List<FormSpec> SPECS = new ArrayList<>();

    static {
        logic();
        numbers();
        text();
        time();
        nested();
        // The catalog describes these, and here they get their defaults, checks and result types.
        add(
                (functions, a) ->
                        functions.fromCatalog(a.count() == 1 ? a.with(a.name(), a.get(0), Literals.text(" ")) : a),
                "LTRIM",
                "RTRIM",
                "BTRIM");
        add(Patterns::extract, "REGEXP_EXTRACT");
        add(Patterns::replace, "REGEX_REPLACE", "REGEXP_REPLACE");
        add((functions, a) -> Times.extract(functions, a.expect(2, 2)), "EXTRACT");
        add(LogRows::regex, "REGEX_LOG_PARSE", "FAST_REGEX_LOG_PARSER");
        add(LogRows::delimited, "VARIABLE_COLUMN_LOG_PARSE");
        add(LogRows::fixed, "FIXED_COLUMN_LOG_PARSE");
        add(LogRows::web, "W3C_LOG_PARSE");
        add(LogRows::syslog, "SYS_LOG_PARSE");
    }

    private NamedForms() {}

    static Optional<Form> find(String name) {
        return Optional.ofNullable(FORMS.get(name));
    }

    static Set<String> names() {
        return FORMS.keySet();
    }

    static Stream<FormSpec> specs() {
        return SPECS.stream();
    }

    private static void logic() {
        declare(
                new FormSpec(
                        "Logic",
                        "COALESCE(a, ...), IFNULL(a, b), NVL(a, b)",
                        "The first that is not NULL.",
                        "COALESCE(NULL, 2, 3) => 2"),
                1,
                ANY,
                (functions, a) -> Operators.ofCommonType(Operator.COALESCE, a.values(), a.where()));
        declare(
                new FormSpec("Logic", "NULLIF(a, b)", "NULL if they are equal, else a.", "NULLIF('-', '-') => NULL"),
                2,
                2,
                (functions, a) -> Operators.nullIf(
                        Operators.compare(Operator.EQUAL, a.values(), a.where()), a.get(0), a.where()));
        declare(
                new FormSpec(
                        "Logic",
                        "GREATEST(a, ...), LEAST(a, ...)",
                        "The largest or smallest; NULL if any is.",
                        "GREATEST(1, 2.5, 2) => 2.5"),
                1,
                ANY,
                (functions, a) -> Operators.extreme(Operator.valueOf(a.name()), a.values(), a.where()));
        declare(
                new FormSpec(
                        "Logic",
                        "MONOTONIC(a)",
                        "The value, with your promise that it rises with ROWTIME.",
                        "MONOTONIC(7) => 7"),
                1,
                1,
                (functions, a) -> Monotonic.asserted(a.get(0)));
    }

    private static void numbers() {
        declare(
                new FormSpec("Numbers", "ABS(x)", "A number or an interval without its sign.", "ABS(-2.50) => 2.50"),
                1,
                1,
                (functions, a) -> Arithmetic.unary(Operator.ABS, a.get(0), a.where()));
        declare(
                new FormSpec("Numbers", "MOD(a, b), a % b", "The remainder, with the sign of a.", "MOD(-7, 2) => -1"),
                2,
                2,
                (functions, a) -> Arithmetic.binary(Operator.MOD, a.get(0), a.get(1), a.where()));
        declare(
                new FormSpec(
                        "Numbers",
                        "ROUND(x [, places])",
                        "Half goes away from zero. Places may be negative.",
                        "ROUND(2.345, 2) => 2.35"),
                1,
                2,
                (functions, a) -> Arithmetic.toPlaces(Operator.ROUND, a));
        declare(
                new FormSpec(
                        "Numbers",
                        "TRUNCATE(x [, places]), TRUNC(x [, places])",
                        "Drops the digits past the places.",
                        "TRUNCATE(1299, -2) => 1200"),
                1,
                2,
                (functions, a) -> Arithmetic.toPlaces(Operator.TRUNCATE, a));
        declare(
                new FormSpec(
                        "Numbers",
                        "STEP(n BY size), STEP(time BY interval)",
                        "An integer as `n / size * size`, or a time rounded down to a multiple since 1970.",
                        "STEP(23 BY 5) => 20"),
                2,
                2,
                (functions, a) -> Times.step(a));
    }

    private static void text() {
        declare(
                new FormSpec("Text", "CONCAT(a, ...)", "Joins them all; NULL if any is.", "CONCAT('a', 1, 'b') => a1b"),
                1,
                ANY,
                (functions, a) -> Operators.concatAll(a.values(), a.where()));
        declare(
                new FormSpec(
                        "Text",
                        "CONCAT_WS(delimiter, a, ...)",
                        "Joins those that are not NULL, with the delimiter between them.",
                        "CONCAT_WS('-', 'a', NULL, 3) => a-3"),
                2,
                ANY,
                NamedForms::concatWithSeparator);
        declare(
                new FormSpec(
                        "Text",
                        "SUBSTRING(text, start [, length])",
                        "As SUBSTR, but NULL if the start is past the end.",
                        "SUBSTRING('123', 4) => NULL"),
                2,
                3,
                Patterns::substring);
    }

    private static void time() {
        declare(
                new FormSpec(
                        "Time",
                        "TIMESTAMPADD(unit, n, time)",
                        "The time, so many units later.",
                        "TIMESTAMPADD(HOUR, -2, TIMESTAMP '2026-03-07 01:00:00') => 2026-03-06 23:00:00"),
                3,
                3,
                (functions, a) -> Times.add(a));
        declare(
                new FormSpec(
                        "Time",
                        "YEAR(t), QUARTER(t), MONTH(t), WEEK(t), DAYOFYEAR(t), DAYOFMONTH(t), DAYOFWEEK(t), HOUR(t), MINUTE(t), SECOND(t)",
                        "Short for EXTRACT.",
                        "DAYOFWEEK(DATE '2026-03-07') => 7"),
                1,
                1,
                Times::field);
    }

    private static void nested() {
        declare(
                new FormSpec(
                        NESTED,
                        "CARDINALITY(array), CARDINALITY(map)",
                        "The number of entries.",
                        "CARDINALITY(ARRAY[5, 6]) => 2"),
                1,
                1,
                (functions, a) -> Operators.cardinality(a.get(0), a.where()));
        declare(
                new FormSpec(
                        NESTED,
                        "ARRAY_POSITION(array, a)",
                        "The first place of a value, or 0.",
                        "ARRAY_POSITION(ARRAY[5, 6], 6) => 2"),
                2,
                2,
                (functions, a) -> Lists.find(TypeKind.ARRAY, a));
        declare(
                new FormSpec(
                        NESTED,
                        "ARRAY_CONTAINS(array, a)",
                        "Whether a value is an element.",
                        "ARRAY_CONTAINS(ARRAY[5, 6], 7) => FALSE"),
                2,
                2,
                (functions, a) -> Lists.contains(TypeKind.ARRAY, a));
        declare(
                new FormSpec(
                        NESTED,
                        "MAP_CONTAINS_KEY(map, key)",
                        "Whether a value is a key.",
                        "MAP_CONTAINS_KEY(MAP['a', NULL], 'a') => TRUE"),
                2,
                2,
                (functions, a) -> Lists.contains(TypeKind.MAP, a));
        declare(
                new FormSpec(
                        NESTED, "MAP_KEYS(map)", "The keys, as an array.", "MAP_KEYS(MAP['a', 1, 'b', 2])[2] => b"),
                1,
                1,
                (functions, a) -> Lists.side(Operator.KEYS, a));
        declare(
                new FormSpec(
                        NESTED,
                        "MAP_VALUES(map)",
                        "The values, as an array.",
                        "MAP_VALUES(MAP['a', 1, 'b', 2])[2] => 2"),
                1,
                1,
                (functions, a) -> Lists.side(Operator.VALUES, a));
    }

    private static Expr concatWithSeparator(Functions functions, Arguments arguments) {
        List<Expr> texts = arguments.values().stream()
                .skip(1)
                .map(value -> Operators.cast(value, SqlType.VARCHAR, arguments.where()))
                .toList();
        return functions.fromCatalog(
                arguments.with("ARRAY_JOIN", Operators.array(texts, arguments.where()), arguments.get(0)));
    }

    /** The names are those that the syntax shows. */
    private static void declare(FormSpec spec, int least, int most, Form form) {
        SPECS.add(spec);
        add(
                (functions, arguments) -> form.plan(functions, arguments.expect(least, most)),
                NAME.matcher(spec.syntax()).results().map(name -> name.group(1)).toArray(String[]::new));
    }

    private static void add(Form form, String... names) {
        Stream.of(names).forEach(name -> FORMS.put(name, form));
    }
}
