package io.pumphouse.planner.sql;

import java.util.List;

/** The forms that have a grammar of their own, which {@link Binder} tells apart. */
final class OperatorForms {
    static final List<FormSpec> ALL = List.of(
            logic(
                    "a AND b, a OR b, NOT a",
                    "Left to right, and only until the result is known.",
                    "NULL OR TRUE => TRUE"),
            logic(
                    "a = b, a <> b, a != b, a < b, a <= b, a > b, a >= b",
                    "Quoted text is read as the type of the other side.",
                    "DATE '2026-03-07' > '2026-01-31' => TRUE"),
            logic("a IS [NOT] NULL", "Never NULL itself.", "1 + NULL IS NULL => TRUE"),
            logic(
                    "a IS [NOT] TRUE, FALSE or UNKNOWN",
                    "UNKNOWN is a BOOLEAN that is NULL.",
                    "(1 = NULL) IS UNKNOWN => TRUE"),
            logic(
                    "a IS [NOT] DISTINCT FROM b",
                    "A comparison in which NULL equals NULL.",
                    "1 IS DISTINCT FROM NULL => TRUE"),
            logic(
                    "a [NOT] BETWEEN [SYMMETRIC] low AND high",
                    "Both ends count. With SYMMETRIC they may come in either order.",
                    "3 BETWEEN 1 AND 3 => TRUE"),
            logic("a [NOT] IN (b, ...)", "NULL if it is absent and the list holds a NULL.", "2 IN (1, 2) => TRUE"),
            logic(
                    "CASE [a] WHEN b THEN result ... [ELSE result] END",
                    "Only the result that is chosen is computed.",
                    "CASE 2 WHEN 1 THEN 'one' WHEN 2 THEN 'two' END => two"),
            new FormSpec(
                    "Conversion",
                    "CAST(a AS type)",
                    "Rounds numbers, and cuts only a string that becomes a string.",
                    "CAST('12.5' AS INTEGER) => 13"),
            new FormSpec(
                    "Conversion",
                    "TRY_CAST(a AS type)",
                    "NULL where CAST would make a bad row.",
                    "TRY_CAST('n/a' AS INTEGER) => NULL"),
            new FormSpec(
                    "Conversion",
                    "CAST(interval AS number)",
                    "Counts the interval in the last unit that was named for it.",
                    "CAST((TIME '10:01:30' - TIME '10:00:00') MINUTE AS DECIMAL(3,1)) => 1.5"),
            new FormSpec(
                    "Conversion",
                    "CAST(text AS INTERVAL unit [TO unit])",
                    "Reads text as an interval's literal.",
                    "TIME '10:00:00' + CAST('1:30' AS INTERVAL HOUR TO MINUTE) => 11:30:00"),
            new FormSpec(
                    "Numbers", "a + b, a - b, a * b, -a", "Exact for integers and DECIMALs.", "1.25 * 0.2 => 0.250"),
            new FormSpec(
                    "Numbers",
                    "a / b",
                    "Integers drop the fraction. A DECIMAL quotient keeps at least 6 places.",
                    "-7 / 2 => -3"),
            new FormSpec(
                    "Numbers",
                    "FLOOR(x), CEIL(x), CEILING(x)",
                    "The whole number below or above.",
                    "FLOOR(-1.5) => -2"),
            new FormSpec(
                    "Text",
                    "a || b",
                    "Joins texts, binaries or arrays. Other scalars join as their text.",
                    "'no. ' || 7 => no. 7"),
            new FormSpec(
                    "Text",
                    "SUBSTRING(text FROM start [FOR length])",
                    "The same as SUBSTR.",
                    "SUBSTRING('123456789' FROM -1 FOR 4) => 12"),
            new FormSpec(
                    "Text",
                    "TRIM([BOTH, LEADING or TRAILING] [characters] FROM text), TRIM(text)",
                    "Drops blanks, or the characters given.",
                    "TRIM(LEADING '0' FROM '0070') => 70"),
            patterns(
                    "text [NOT] LIKE pattern [ESCAPE c]",
                    "`%` is any run of characters, and `_` any one. ILIKE ignores case.",
                    "'50%' LIKE '_0!%' ESCAPE '!' => TRUE"),
            patterns(
                    "text [NOT] SIMILAR TO pattern [ESCAPE c]",
                    "As LIKE, with a regular expression's alternatives, repeats, groups and classes.",
                    "'ab12' SIMILAR TO '_b[0-9]+' => TRUE"),
            patterns(
                    "SUBSTRING(text FROM regex)",
                    "The first match, or NULL.",
                    "SUBSTRING('TECHNOLOGY' FROM 'O[A-Z]') => OL"),
            patterns(
                    "SUBSTRING(text SIMILAR pattern ESCAPE c)",
                    "What lies between the pattern's escaped quotes in the first match, or NULL.",
                    "SUBSTRING('123456789' SIMILAR '23#\"456#\"78' ESCAPE '#') => 456"),
            time(
                    "time + interval, time - interval",
                    "A day that the new month lacks becomes its last.",
                    "DATE '2024-01-31' + INTERVAL '1' MONTH => 2024-02-29"),
            time(
                    "interval + interval, interval * x, interval / x",
                    "Arithmetic on intervals.",
                    "INTERVAL '3 4' DAY TO HOUR / 2 => 1 14:00:00"),
            time(
                    "(time - time) [unit]",
                    "The interval between them. With MONTH or YEAR it is whole months.",
                    "(TIME '10:01:30' - TIME '10:00:00') SECOND => 0 00:01:30"),
            time(
                    "FLOOR(time TO unit), CEIL(time TO unit)",
                    "Rounds a time or an interval to a MILLISECOND, SECOND, MINUTE, HOUR, DAY, WEEK (from Monday), MONTH, QUARTER or YEAR.",
                    "CEIL(TIMESTAMP '2026-03-07 13:45:00' TO HOUR) => 2026-03-07 14:00:00"),
            time(
                    "FLOOR(time TO unit AT TIME ZONE zone)",
                    "When that unit began in the zone. CEIL gives its end.",
                    "FLOOR(TIMESTAMP '2026-07-01 23:00:00' TO DAY AT TIME ZONE 'Europe/Paris') => 2026-07-01 22:00:00"),
            time(
                    "STEP(time BY interval AT TIME ZONE zone)",
                    "The same for runs of whole days, counted from 1970.",
                    "STEP(TIMESTAMP '1970-01-04 12:00:00' BY INTERVAL '2' DAY AT TIME ZONE 'Asia/Tokyo') => 1970-01-02 15:00:00"),
            periods(
                    "a CONTAINS b",
                    "a starts no later and ends no earlier; b may be one time. STRICTLY: earlier and later.",
                    "PERIOD(TIME '09:00:00', TIME '17:00:00') CONTAINS TIME '17:00:00' => FALSE"),
            periods(
                    "a OVERLAPS b",
                    "They share some time. STRICTLY: and neither start nor end together.",
                    "(TIME '09:00:00', INTERVAL '2' HOUR) OVERLAPS (TIME '10:00:00', TIME '12:00:00') => TRUE"),
            periods(
                    "a EQUALS b",
                    "They start and end together.",
                    "(TIME '09:00:00', INTERVAL '1' HOUR) EQUALS (TIME '09:00:00', TIME '10:00:00') => TRUE"),
            periods(
                    "a PRECEDES b, b SUCCEEDS a",
                    "a is over when b starts. STRICTLY: with a gap. IMMEDIATELY: with none.",
                    "(TIME '09:00:00', TIME '10:00:00') IMMEDIATELY PRECEDES (TIME '10:00:00', TIME '11:00:00') => TRUE"),
            periods(
                    "a LEADS b",
                    "a starts first. STRICTLY: and they end apart. IMMEDIATELY: and they end together.",
                    "(TIME '09:00:00', TIME '11:00:00') LEADS (TIME '10:00:00', TIME '12:00:00') => TRUE"),
            periods(
                    "a LAGS b",
                    "a ends last. STRICTLY: and they start apart. IMMEDIATELY: and they start together.",
                    "(TIME '09:00:00', TIME '11:00:00') LAGS (TIME '10:00:00', TIME '12:00:00') => FALSE"),
            nested(
                    "ARRAY[a, ...], array[n]",
                    "Elements count from 1, and a missing one is NULL.",
                    "ARRAY['a', 'b'][2] => b"),
            nested("MAP[key, value, ...], map[key]", "A missing key gives NULL.", "MAP['a', 1, 'b', 2]['b'] => 2"),
            nested(
                    "ROW(a, ...), row.name",
                    "A CAST names the fields.",
                    "CAST(ROW(1, 'x') AS ROW(n INT, s VARCHAR)).s => x"));

    private OperatorForms() {}

    private static FormSpec logic(String syntax, String description, String example) {
        return new FormSpec("Logic", syntax, description, example);
    }

    private static FormSpec patterns(String syntax, String description, String example) {
        return new FormSpec("Patterns", syntax, description, example);
    }

    private static FormSpec time(String syntax, String description, String example) {
        return new FormSpec("Time", syntax, description, example);
    }

    private static FormSpec periods(String syntax, String description, String example) {
        return new FormSpec("Periods", syntax, description, example);
    }

    private static FormSpec nested(String syntax, String description, String example) {
        return new FormSpec("Arrays, maps and rows", syntax, description, example);
    }
}
