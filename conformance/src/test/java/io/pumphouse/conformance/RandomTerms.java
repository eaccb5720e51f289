package io.pumphouse.conformance;

import static io.pumphouse.conformance.RandomColumn.FLAG;
import static io.pumphouse.conformance.RandomColumn.FLOATING;
import static io.pumphouse.conformance.RandomColumn.INT;
import static io.pumphouse.conformance.RandomColumn.LONG;
import static io.pumphouse.conformance.RandomColumn.MOMENT;
import static io.pumphouse.conformance.RandomColumn.MONEY;
import static io.pumphouse.conformance.RandomColumn.WIDE;
import static io.pumphouse.conformance.RandomColumn.WORDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes typed expressions from forms, one a line. {@code {INT}} is an operand of that {@link RandomColumn},
 * {@code {T}} one of the result's type, and each {@code {ANY}} one of a type that is chosen for the form. H2's spelling, where it differs, follows {@code =>}
 * and has {@code {0}} for the first operand. A form that can fail starts with {@code !}.
 */
final class RandomTerms {
    private static final Pattern HOLE = Pattern.compile("\\{([A-Z]+)}");
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");

    private static final String OF_ANY_TYPE = """
            CASE WHEN {FLAG} THEN {T} WHEN {FLAG} THEN {T} END
            CASE {INT} WHEN {INT} THEN {T} ELSE {T} END
            COALESCE({T}, {T})
            NULLIF({T}, {T})
            GREATEST({T}, {T})
            LEAST({T}, {T}, {T})
            """;
    private static final String OF_INTEGERS = """
            !{T} + {T}
            !{T} - {INT}
            !{T} * {T}
            !{T} / {T}
            !- {T}
            !ABS({T})
            !MOD({T}, {T})
            MOD({T}, 7)
            {T} / 3
            STEP({T} BY 5) => {0} / 5 * 5
            """;
    private static final Map<RandomColumn, String> FORMS = Map.of(
            INT, OF_INTEGERS + """
            !CAST({LONG} AS INTEGER)
            !CAST({WIDE} AS INTEGER)
            !CAST({FLOATING} AS INTEGER) => CAST(CAST({0} AS DECIMAL(400,330)) AS INTEGER)
            CAST({MONEY} AS INTEGER)
            SIGN({WIDE})
            CHAR_LENGTH({WORDS}) => CAST(CHAR_LENGTH({0}) AS INTEGER)
            POSITION({WORDS} IN {WORDS})
            """,
            LONG, OF_INTEGERS + """
            CAST({INT} AS BIGINT)
            CAST({WIDE} AS BIGINT)
            BITAND({LONG}, {LONG})
            BITXOR({LONG}, {LONG})
            EXTRACT(YEAR FROM {MOMENT}) => CAST(EXTRACT(YEAR FROM {0}) AS BIGINT)
            EXTRACT(DOY FROM {MOMENT}) => CAST(DAY_OF_YEAR({0}) AS BIGINT)
            EXTRACT(WEEK FROM {MOMENT}) => CAST(ISO_WEEK({0}) AS BIGINT)
            EXTRACT(ISODOW FROM {MOMENT}) => CAST(ISO_DAY_OF_WEEK({0}) AS BIGINT)
            MINUTE({MOMENT}) => CAST(MINUTE({0}) AS BIGINT)
            UNIX_TIMESTAMP({MOMENT}) => DATEDIFF(MILLISECOND, TIMESTAMP '1970-01-01 00:00:00', {0})
            """,
            MONEY, """
            !CAST({MONEY} + {MONEY} AS DECIMAL(9,2))
            !CAST({MONEY} - {INT} AS DECIMAL(9,2))
            !CAST({MONEY} * {MONEY} AS DECIMAL(9,2))
            !CAST({MONEY} / {MONEY} AS DECIMAL(9,2))
            !CAST({WIDE} AS DECIMAL(9,2))
            !CAST({FLOATING} AS DECIMAL(9,2))
            !CAST(ROUND({MONEY}, 1) AS DECIMAL(9,2))
            !CAST(FLOOR({MONEY}) AS DECIMAL(9,2))
            !MOD({MONEY}, {MONEY})
            - {MONEY}
            ABS({MONEY})
            """,
            WIDE, """
            !CAST({WIDE} + {MONEY} AS DECIMAL(19,4))
            !CAST({WIDE} - {WIDE} AS DECIMAL(19,4))
            !CAST({WIDE} * {WIDE} AS DECIMAL(19,4))
            !CAST({LONG} * {MONEY} AS DECIMAL(19,4))
            !CAST({WIDE} / {INT} AS DECIMAL(19,4))
            !CAST({WIDE} / {WIDE} AS DECIMAL(19,4))
            !CAST(CEIL({WIDE}) AS DECIMAL(19,4))
            !CAST(ROUND({WIDE}, 2) AS DECIMAL(19,4))
            !CAST(ROUND({WIDE}, -1) AS DECIMAL(19,4))
            !MOD({WIDE}, {WIDE})
            CAST(TRUNCATE({WIDE}, 1) AS DECIMAL(19,4))
            CAST({MONEY} AS DECIMAL(19,4))
            - {WIDE}
            """,
            FLOATING, """
            !{FLOATING} + {FLOATING}
            !{FLOATING} - {INT} => {0} - CAST({1} AS DOUBLE)
            !{FLOATING} * {WIDE} => {0} * CAST({1} AS DOUBLE)
            !{FLOATING} / {FLOATING}
            !SQRT({FLOATING})
            !LN({FLOATING})
            !POWER({FLOATING}, 2)
            CAST({LONG} AS DOUBLE)
            CAST({WIDE} AS DOUBLE)
            FLOOR({FLOATING})
            CEIL({FLOATING})
            ABS({FLOATING})
            ROUND({FLOATING}, 2)
            """,
            WORDS, """
            {WORDS} || {WORDS}
            {WORDS} || ' ' || {INT} => {0} || ' ' || CAST({1} AS VARCHAR)
            UPPER({WORDS})
            LOWER({WORDS})
            TRIM({WORDS})
            TRIM(LEADING 'a' FROM {WORDS})
            SUBSTRING({WORDS} FROM MOD({INT}, 3) + 3 FOR MOD({INT}, 3) + 2)
            LEFT({WORDS}, MOD({INT}, 4))
            RIGHT({WORDS}, MOD({INT}, 4))
            REPLACE({WORDS}, {WORDS}, {WORDS})
            REPEAT({WORDS}, MOD({INT}, 3))
            LPAD({WORDS}, MOD({INT}, 4) + 3, 'é')
            REGEX_REPLACE({WORDS}, '(a|é)(.)', '$2$1') => REGEXP_REPLACE({0}, '(a|é)(.)', '$2$1')
            CONCAT_WS('-', {WORDS}, {WORDS})
            CAST({LONG} AS VARCHAR)
            CAST({FLAG} AS VARCHAR)
            CAST(CAST({MOMENT} AS DATE) AS VARCHAR)
            CAST({WORDS} AS VARCHAR(2))
            """,
            FLAG, """
            {FLAG} AND {FLAG}
            {FLAG} OR {FLAG}
            NOT {FLAG}
            {FLAG} IS NOT TRUE
            {FLAG} IS FALSE
            {ANY} IS NULL
            {ANY} = {ANY}
            {ANY} <> {ANY}
            {ANY} < {ANY}
            {ANY} >= {ANY}
            {ANY} IS DISTINCT FROM {ANY}
            {ANY} BETWEEN {ANY} AND {ANY}
            {ANY} NOT IN ({ANY}, {ANY})
            {INT} IN (1, 7, 2147483648, NULL)
            {WIDE} IN (3, 2.50, 0.0001)
            {LONG} > {WIDE}
            {INT} <= {MONEY}
            {MONEY} = {WIDE}
            {WORDS} LIKE {WORDS}
            {WORDS} LIKE '%a_%'
            {WORDS} SIMILAR TO '(ab)+|_' => REGEXP_LIKE({0}, '^((ab)+|.)$')
            """,
            MOMENT, """
            {MOMENT} + INTERVAL '90' MINUTE
            {MOMENT} - INTERVAL '1 00:00:00.001' DAY TO SECOND
            {MOMENT} + INTERVAL '1' MONTH => DATEADD(MONTH, 1, {0})
            TIMESTAMPADD(YEAR, MOD({INT}, 5), {MOMENT})
            FLOOR({MOMENT} TO HOUR) => DATE_TRUNC(HOUR, {0})
            FLOOR({MOMENT} TO WEEK) => DATE_TRUNC(ISO_WEEK, {0})
            FLOOR({MOMENT} TO QUARTER) => DATE_TRUNC(QUARTER, {0})
            CEIL({MOMENT} TO DAY) => DATE_TRUNC(DAY, {0} + INTERVAL '23:59:59.999999' HOUR TO SECOND)
            CAST(CAST({MOMENT} AS DATE) AS TIMESTAMP)
            """);

    private final Random random;
    private final List<String> inputs;
    private final boolean mayFail;

    /** @param inputs the aliases that columns are read from */
    RandomTerms(Random random, List<String> inputs, boolean mayFail) {
        this.random = random;
        this.inputs = inputs;
        this.mayFail = mayFail;
    }

    RandomColumn anyType() {
        return any(List.of(RandomColumn.values()));
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Term of(RandomColumn type, int depth) {
        if (depth == 0) {
            return random.nextInt(6) == 0 ? type.constant(random) : Term.of(any(inputs) + "." + type.sqlName());
        }
        String form = any(Stream.concat(FORMS.get(type).lines(), OF_ANY_TYPE.lines())
                .filter(line -> mayFail || !line.startsWith("!"))
                .toList());
        Term term = fill(form.replaceFirst("^!", "").replace("{T}", "{" + type + "}"), depth - 1);
        return new Term("(" + term.ours() + ")", "(" + term.theirs() + ")", term.operands());
    }

    /** Gives a form operands that are at most so deep. */
    Term fill(String form, int depth) {
        Term spellings = Term.of(form.replace("{ANY}", "{" + anyType() + "}"));
        List<Term> operands = new ArrayList<>();
        Function<String, String> numbered = text -> HOLE.matcher(text).replaceAll(hole -> {
            operands.add(of(RandomColumn.valueOf(hole.group(1)), random.nextInt(depth + 1)));
            return "{" + (operands.size() - 1) + "}";
        });
        String ours = numbered.apply(spellings.ours());
        String theirs = form.contains(" => ") ? spellings.theirs() : ours;
        return new Term(written(ours, operands, Term::ours), written(theirs, operands, Term::theirs), operands);
    }

    private static String written(String form, List<Term> operands, Function<Term, String> spelling) {
        return PLACE.matcher(form)
                .replaceAll(place ->
                        Matcher.quoteReplacement(spelling.apply(operands.get(Integer.parseInt(place.group(1))))));
    }
}
