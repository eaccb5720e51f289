package io.pumphouse.importer.query;

import io.pumphouse.importer.script.ScriptError;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.type.SqlType;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns SpringQL's FIXED WINDOW and SLIDING WINDOW into a GROUP BY key, or into the windows of a join. */
final class SpringWindow {
    private static final Map<String, Duration> UNITS =
            Map.of("DURATION_SECS", Duration.ofSeconds(1), "DURATION_MILLIS", Duration.ofMillis(1));

    private final Text text;
    private final Span clauses;
    private final int start;
    private final Duration length;

    /** Null for a fixed window. */
    private final @Nullable Duration period;

    SpringWindow(Text text, Span clauses, int start) {
        this.text = text;
        this.clauses = clauses;
        this.start = start;
        boolean slides = clauses.is(start, "SLIDING");
        List<Duration> durations = clauses.from(start + 2).split(",").stream()
                .map(SpringWindow::duration)
                .toList();
        if (durations.size() != (slides ? 3 : 2)) {
            throw new ScriptError(
                    clauses.from(start).place(),
                    "expected the window's length, " + (slides ? "period, " : "") + "and allowed delay");
        }
        length = durations.get(0);
        period = slides ? durations.get(1) : null;
        text.pump().allowedDelay = durations.get(durations.size() - 1);
    }

    static int start(Span clauses) {
        return clauses.find(0, i -> clauses.is(i, "FIXED", "WINDOW") || clauses.is(i, "SLIDING", "WINDOW"));
    }

    static boolean tumbles(Span select, Span clauses) {
        return clauses.is(start(clauses), "FIXED") && aggregates(select);
    }

    private static boolean aggregates(Span select) {
        return IntStream.range(0, select.size()).anyMatch(i -> select.is(i, "AVG", "(") || select.is(i, "GROUP", "BY"));
    }

    /** In a fixed window the floor of the row's own time is written so that it is the same as the window's key. */
    static Value floorTime(Text text, Span call, Span inside, Expressions expressions, Scope scope) {
        List<Span> arguments = inside.split(",");
        if (arguments.size() != 2) {
            throw new ScriptError(call.place(), "FLOOR_TIME takes a time and a duration");
        }
        Span time = arguments.get(0);
        expressions.value(time).suggest(SqlType.TIMESTAMP, Guess.Evidence.NEEDS);
        String sql = scope.sources().stream()
                .limit(1)
                .filter(source -> scope.tumbles() && isRowtime(time, source))
                .map(source -> source.qualifier() + Field.ROWTIME)
                .findFirst()
                .orElseGet(() -> text.of(time));
        text.replace(call, step(sql, duration(arguments.get(1))));
        return Value.of(SqlType.TIMESTAMP);
    }

    private static boolean isRowtime(Span expression, Source source) {
        List<String> parts = expression.nameParts().stream().map(Token::name).toList();
        return expression.afterName(0) == expression.size()
                && source.rowtimeColumn()
                        .filter(column ->
                                parts.equals(List.of(column)) || parts.equals(List.of(source.alias(), column)))
                        .isPresent();
    }

    void rewrite(Span select, Scope scope, List<Selection.Item> items, Sources sources) {
        if (scope.sources().isEmpty()) {
            throw new ScriptError(select.place(), "a window needs FROM and a stream");
        }
        if (!sources.conditions.isEmpty()) {
            join(scope, sources);
        }
        if (aggregates(select)) {
            group(scope.sources().get(0).qualifier() + Field.ROWTIME, items);
        } else {
            text.replace(clauses.from(start), "");
        }
    }

    /** Rows met only within one pane, so each side is kept for a pane's length and the panes must agree. */
    private void join(Scope scope, Sources sources) {
        for (Span name : sources.names) {
            String sql = text.of(name);
            int alias = sql.contains(" AS ") ? sql.indexOf(" AS ") : sql.length();
            text.replace(
                    name,
                    sql.substring(0, alias) + " OVER (RANGE " + interval(length) + " PRECEDING)"
                            + sql.substring(alias));
        }
        if (period != null) {
            text.notes()
                    .warn(
                            clauses.from(start).place(),
                            "rows within the window's length of each other now join once, not once in each pane");
            return;
        }
        String samePane = scope.sources().stream()
                .limit(2)
                .map(source -> step(source.qualifier() + Field.ROWTIME, length))
                .collect(Collectors.joining(" = "));
        text.wrap(sources.conditions.get(0), "(", ")\n  AND " + samePane);
    }

    private void group(String rowtime, List<Selection.Item> items) {
        Set<String> keys = new LinkedHashSet<>();
        keys.add(
                period == null
                        ? step(rowtime, length)
                        : "HOP(" + rowtime + ", " + interval(period) + ", " + interval(length) + ")");
        int group = Math.min(clauses.find("GROUP", "BY"), start);
        for (Span key : clauses.sub(group + 2, start).split(",")) {
            keys.add(text.of(items.stream()
                    .filter(item -> item.hasAlias()
                            && key.size() == 1
                            && item.fields().get(0).name().equals(key.get(0).name()))
                    .map(Selection.Item::expression)
                    .findFirst()
                    .orElse(key)));
        }
        text.replace(clauses.from(group), "GROUP BY " + String.join(", ", keys));
    }

    private static String step(String time, Duration length) {
        return "STEP(" + time + " BY " + interval(length) + ")";
    }

    private static String interval(Duration length) {
        String seconds =
                BigDecimal.valueOf(length.toMillis(), 3).stripTrailingZeros().toPlainString();
        return "INTERVAL '" + seconds + "' SECOND";
    }

    private static Duration duration(Span span) {
        Duration unit = UNITS.get(span.keyword(0));
        if (unit == null || span.size() != 4 || !span.get(2).text().matches("[0-9]{1,12}")) {
            throw new ScriptError(span.place(), "expected DURATION_SECS(n) or DURATION_MILLIS(n) here");
        }
        return unit.multipliedBy(Long.parseLong(span.get(2).text()));
    }
}
