package io.pumphouse.cli.explain;

import io.pumphouse.model.plan.Distinct;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.GroupedAggregate;
import io.pumphouse.model.plan.HoppingAggregate;
import io.pumphouse.model.plan.OneRow;
import io.pumphouse.model.plan.Rank;
import io.pumphouse.model.plan.Retime;
import io.pumphouse.model.plan.RowtimeSort;
import io.pumphouse.model.plan.RunStamps;
import io.pumphouse.model.plan.Scoring;
import io.pumphouse.model.plan.SessionAggregate;
import io.pumphouse.model.plan.SlidingAggregate;
import io.pumphouse.model.plan.Sort;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.model.plan.TableScan;
import io.pumphouse.model.plan.TimeWindows;
import io.pumphouse.model.plan.UnionAll;
import io.pumphouse.model.plan.Unnest;
import io.pumphouse.model.plan.WindowJoin;
import io.pumphouse.model.type.Column;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a step does, in one line. Expressions go through {@link ExprText}, which shows a secret variable by its name. */
final class StepText {
    private StepText() {}

    static String of(StepPlan step) {
        if (step instanceof StepPlan.Scan scan) {
            return "read " + scan.stream() + " (" + (scan.used().isEmpty() ? "no column" : names(scan, scan.used()))
                    + ")";
        } else if (step instanceof StepPlan.Calc calc) {
            return calc(calc);
        } else if (step instanceof StepPlan.Exchange exchange) {
            return exchange.keys().isEmpty()
                    ? "send to one worker"
                    : "divide among workers by " + names(step, exchange.keys());
        } else if (step instanceof GroupedAggregate group) {
            return from(step, 1 + group.keys().size(), "the keys") + " in " + windows(group)
                    + by(group.input(), group.keys());
        } else if (step instanceof SlidingAggregate over) {
            return "add " + from(step, over.input().columns().size(), "nothing");
        } else if (step instanceof RowtimeSort) {
            return "put in ROWTIME order";
        } else if (step instanceof Sort sort) {
            return sort(sort);
        } else if (step instanceof Rank rank) {
            return "rank the rows of each ROWTIME by " + names(step, List.of(rank.by()))
                    + (rank.limit() == 0 ? "" : ", and keep " + rank.limit());
        } else if (step instanceof Scoring scoring) {
            return "add " + from(step, scoring.input().columns().size(), "nothing") + " from "
                    + names(step, scoring.coordinates());
        } else if (step instanceof Distinct) {
            return "drop repeats of " + from(step, 0, "a row");
        } else if (step instanceof Retime retime) {
            return "make " + names(step, List.of(retime.column())) + " the ROWTIME, with a lateness of "
                    + span(retime.latenessMicros());
        } else if (step instanceof RunStamps runs) {
            return "move time on only when " + names(step, runs.keys()) + " changes";
        } else if (step instanceof WindowJoin join) {
            return kind(join) + " join of streams" + on(step, join.condition());
        } else if (step instanceof TableJoin join) {
            return lower(join.kind()) + " join to a table" + on(step, join.condition());
        } else if (step instanceof TableScan table) {
            return "look up in " + table.table();
        } else if (step instanceof Unnest unnest) {
            return "repeat for each entry of " + names(step, List.of(unnest.list())) + on(step, unnest.condition());
        } else if (step instanceof UnionAll) {
            return "pass on the rows of every input";
        } else if (step instanceof OneRow) {
            return "one row";
        }
        return "give " + from(step, 0, "rows");
    }

    private static String calc(StepPlan.Calc calc) {
        ExprText text = new ExprText(calc.input().columns());
        Expr condition = calc.condition();
        String values = IntStream.range(0, calc.projections().size())
                .mapToObj(place -> {
                    String value = text.of(calc.projections().get(place));
                    String name = calc.columns().get(place).name();
                    return value.equalsIgnoreCase(name) ? value : value + " AS " + name;
                })
                .collect(Collectors.joining(", "));
        return "select " + (values.isEmpty() ? "no column" : values)
                + (condition == null ? "" : " where " + text.of(condition));
    }

    private static String windows(GroupedAggregate group) {
        if (group instanceof HoppingAggregate hop) {
            return "windows of " + span(hop.length()) + " that start every " + span(hop.period());
        } else if (group instanceof SessionAggregate sessions) {
            return (sessions.session().staggered() ? "staggered windows of " : "sessions with a timeout of ")
                    + span(sessions.session().timeout());
        }
        TimeWindows windows = ((StepPlan.TumblingAggregate) group).window();
        if (windows instanceof TimeWindows.Calendar calendar) {
            return "windows of one " + lower(calendar.grain());
        } else if (windows instanceof TimeWindows.Fixed fixed) {
            return "windows of " + span(fixed.length());
        }
        return ((TimeWindows.ByValue) windows)
                .keys().stream()
                        .map(new ExprText(List.of())::of)
                        .collect(Collectors.joining(", ", "a window for each value of ", ""));
    }

    private static String sort(Sort sort) {
        return "sort by " + new ExprText(List.of()).of(sort.timeKey())
                + sort.keys().stream()
                        .map(key -> ", " + names(sort, List.of(key.column())) + (key.descending() ? " DESC" : ""))
                        .collect(Collectors.joining());
    }

    private static String kind(WindowJoin join) {
        if (join.left().preserved()) {
            return join.right().preserved() ? "full" : "left";
        }
        return join.right().preserved() ? "right" : "inner";
    }

    private static String on(StepPlan step, @Nullable Expr condition) {
        return condition == null ? "" : " on " + new ExprText(step.columns()).of(condition);
    }

    static String by(StepPlan input, List<Integer> keys) {
        return keys.isEmpty() ? "" : ", for each " + names(input, keys);
    }

    static String names(StepPlan step, List<Integer> places) {
        return places.stream().map(step.columns()::get).map(Column::name).collect(Collectors.joining(", "));
    }

    private static String from(StepPlan step, int first, String none) {
        List<Integer> places =
                IntStream.range(first, step.columns().size()).boxed().toList();
        return places.isEmpty() ? none : names(step, places);
    }

    /** Such as {@code 1m30s}. */
    static String span(long micros) {
        return Duration.of(micros, ChronoUnit.MICROS).toString().substring(2).toLowerCase(Locale.ROOT);
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
