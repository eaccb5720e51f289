package io.pumphouse.planner.sql;

import static java.util.Map.entry;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.QUOTED_STRING;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.sql.parser.impl.Token;

/** What to write in place of the habits of Flink SQL, ksqlDB and PostgreSQL. It is asked only about SQL that is refused. */
final class OtherDialects {
    private static final String TUMBLING =
            "write GROUP BY STEP(ROWTIME BY INTERVAL '1' MINUTE); that key is the window's start, and ROWTIME its end";
    private static final String SESSIONS = "write GROUP BY SESSION ON key TIMEOUT AFTER INTERVAL '1' MINUTE";
    private static final String REGEX = "write REGEXP_LIKE(text, regex)";
    private static final String UNNEST = "write FROM stream CROSS JOIN UNNEST(array) AS t (element)";

    /** By the names of functions and operators. */
    private static final List<Advice> NAMES = advice(List.of(
            entry("TUMBLE(_START|_END|_ROWTIME)?", TUMBLING),
            entry("SESSION(_START|_END)?", SESSIONS),
            entry("NOW|PROCTIME|GETDATE", "write CURRENT_ROW_TIMESTAMP for the clock, or ROWTIME for the row's time"),
            entry("DATE_TRUNC|TIMESTAMP_TRUNC", "write FLOOR(time TO unit)"),
            entry("DATE_BIN|TIME_BUCKET", "write STEP(time BY interval)"),
            entry("DATE_PART", "write EXTRACT(field FROM time)"),
            entry("DATE_FORMAT|TO_CHAR|FORMAT_TIMESTAMP|TIMESTAMPTOSTRING", "write TIMESTAMP_TO_CHAR(format, time)"),
            entry("PARSE_TIMESTAMP|STRINGTOTIMESTAMP", "write CHAR_TO_TIMESTAMP(format, text)"),
            entry("DATE|TO_DATE|PARSE_DATE", "write CAST(value AS DATE), or CHAR_TO_DATE(format, text)"),
            entry("FROM_UNIXTIME|TO_TIMESTAMP_LTZ", "write TO_TIMESTAMP(milliseconds)"),
            entry("DATE_?DIFF|AGE", "write TIMESTAMPDIFF(unit, earlier, later)"),
            entry("DATE_?(ADD|SUB)", "write TIMESTAMPADD(unit, n, time)"),
            entry("I?IF", "write CASE WHEN condition THEN a ELSE b END"),
            entry("UCASE", "write UPPER"),
            entry("LCASE", "write LOWER"),
            entry("LEN", "write CHAR_LENGTH"),
            entry("INSTR|STRPOS|LOCATE", "write POSITION(part IN text)"),
            entry("SPLIT_INDEX", "write SPLIT_PART, which counts from 1"),
            entry("STRING_TO_ARRAY", "write SPLIT"),
            entry("REGEXP|RLIKE", REGEX),
            entry("EXTRACTJSONFIELD|GET_JSON_OBJECT|JSON_EXTRACT(_PATH_TEXT)?", "write JSON_VALUE(json, path)"),
            entry("ARRAY_LENGTH|ARRAY_SIZE", "write CARDINALITY"),
            entry("= SOME", "write IN (a, b), or ARRAY_CONTAINS(array, a)"),
            entry("EXPLODE", UNNEST),
            entry("RAND|RANDOM", "to sample rows, write MOD(CRC32(key), 100) < percent"),
            entry("&", "write BITAND(a, b)"),
            entry("\\^", "write POWER(a, b), or BITXOR(a, b)"),
            entry("LATEST_BY_OFFSET", "write LAST_VALUE"),
            entry("EARLIEST_BY_OFFSET", "write FIRST_VALUE"),
            entry("COLLECT(_LIST|_SET)?", "write ARRAY_AGG, perhaps with DISTINCT"),
            entry("COUNT_DISTINCT", "write COUNT(DISTINCT x)")));

    /** By the tokens around a syntax error, with blanks between them and '' for any quoted text. */
    private static final List<Advice> PHRASES = advice(List.of(
            entry(": :", "write CAST(value AS type)"),
            entry("= =", "compare with a single ="),
            entry("->", "write row.field, or JSON_VALUE(json, '$.field')"),
            entry("\\$ \\{", "write a variable as $(name)"),
            entry("'", "close the text with ', and write '' for a quote inside it"),
            entry("REGEXP", REGEX),
            entry("SELECT (STREAM )?UNNEST", UNNEST),
            entry("EMIT (CHANGES|FINAL)", "leave EMIT out, since each result is given once, when it is final"),
            entry("WINDOW TUMBLING|TUMBLE \\(", TUMBLING),
            entry("WINDOW HOPPING|HOP \\( TABLE", "write GROUP BY HOP(ROWTIME, period, length)"),
            entry("WINDOW SESSION|SESSION \\( TABLE", SESSIONS),
            entry("WITHIN \\d+", "give each side a window, as in JOIN b OVER (RANGE INTERVAL '1' HOUR PRECEDING)"),
            entry(
                    "FOR SYSTEM_TIME",
                    "JOIN a table with no such clause, or a stream OVER (PARTITION BY key ROWS CURRENT ROW)"),
            entry("MATCH_RECOGNIZE", "in place of MATCH_RECOGNIZE use LAG, or a session with START WHEN and END WHEN"),
            entry("AT TIME ZONE", "outside FLOOR, CEIL and STEP, write FROM_UTC_TIMESTAMP(time, zone)"),
            entry("INTERVAL \\S+ MILLISECONDS?", "write a fraction of a second, as in INTERVAL '0.5' SECOND"),
            entry(
                    "INTERVAL '' (?!YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND)\\S*",
                    "write the unit after the quotes, as in INTERVAL '1' HOUR")));

    private record Advice(Pattern habit, String fix) {}

    private OtherDialects() {}

    private static List<Advice> advice(List<Map.Entry<String, String>> fixes) {
        return fixes.stream()
                .map(fix -> new Advice(Pattern.compile("(?<!\\S)(" + fix.getKey() + ")(?!\\S)"), fix.getValue()))
                .toList();
    }

    /** Such as "; write UPPER", for a name in upper case. */
    static Optional<String> hint(String name) {
        return NAMES.stream()
                .filter(advice -> advice.habit().matcher(name).matches())
                .findFirst()
                .map(advice -> "; " + advice.fix());
    }

    /** The same for a syntax error at one of the tokens. */
    static Optional<String> hint(List<Token> tokens, int at) {
        String around = tokens.subList(Math.max(at - 3, 0), Math.min(at + 4, tokens.size())).stream()
                .map(token -> token.kind == QUOTED_STRING ? "''" : Tokens.upper(token))
                .collect(Collectors.joining(" "));
        return PHRASES.stream()
                .filter(advice -> advice.habit().matcher(around).find())
                .findFirst()
                .map(advice -> "; " + advice.fix());
    }
}
