package io.pumphouse.cli.testing;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.cli.manifest.Located;
import io.pumphouse.cli.testing.standin.Ends;
import io.pumphouse.cli.testing.standin.Input;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.option.OptionText;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.value.TimeText;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One test, read and checked against the pumps that it runs: what happens, in order. */
final class Script {
    /** After any row that a test is likely to hold, so that none is too far ahead. */
    private static final long DEFAULT_CLOCK_MICROS =
            Instant.parse("2100-01-01T00:00:00Z").toEpochMilli() * 1000;

    /** One thing that a test does. */
    sealed interface Action {
        record Arrive(QualifiedName stream, Input input) implements Action {}

        record MoveClock(long micros) implements Action {}

        /** All that has arrived is taken before anything else does. */
        record Settle() implements Action {}

        record EndInput() implements Action {}

        record Check(ExpectedRows rows) implements Action {}
    }

    private record Timed(Action.Arrive action, long time, Located where) {}

    final List<Action> actions = new ArrayList<>();
    final Set<QualifiedName> open = new TreeSet<>();
    final Map<QualifiedName, List<Input>> tables = new TreeMap<>();
    final ExpectedLetters letters;
    final boolean ordered;
    private final List<Ends.End> ends;
    private final Path file;
    private final Catalog catalog;
    private @Nullable Long start;
    private long clock = Long.MIN_VALUE;

    Script(Located test, List<PumpPlan> pumps, Path file, Catalog catalog) {
        this.file = file;
        this.catalog = catalog;
        ends = Ends.of(pumps);
        ordered = test.child("ordered")
                .filter(flag -> Shapes.scalar(flag, "ordered", SqlType.BOOLEAN) == 1)
                .isPresent();
        letters = new ExpectedLetters(
                test.child("deadLetters")
                        .map(list -> Shapes.list(list, "deadLetters"))
                        .orElse(List.of()),
                pumps.stream().map(pump -> pump.id().name()).toList());
        test.child("at").ifPresent(this::at);
        test.child("given").ifPresent(given -> give(given, true));
        test.child("steps").ifPresent(steps -> Shapes.list(steps, "steps").forEach(this::step));
        actions.add(new Action.EndInput());
        test.child("expect").ifPresent(this::expect);
        expectNoMore(test);
        if (test.child("deadLetters").isEmpty() && actions.stream().noneMatch(Action.Check.class::isInstance)) {
            throw new Mistake(test, "this test expects nothing; add expect or deadLetters");
        }
    }

    /** The first time that the test names. */
    long startMicros() {
        return requireNonNullElse(start, DEFAULT_CLOCK_MICROS);
    }

    private void step(Located step) {
        Shapes.fields(step, "a step", "at", "wait", "given", "expect");
        step.child("at").ifPresent(this::at);
        step.child("wait").ifPresent(wait -> {
            long millis = Shapes.parsed(wait, "wait", Script::span).toMillis();
            if (start == null) {
                moveClock(DEFAULT_CLOCK_MICROS, wait);
            }
            moveClock(clock + millis * 1000, wait);
        });
        step.child("given").ifPresent(given -> give(given, false));
        step.child("expect").ifPresent(this::expect);
    }

    private static Duration span(String text) {
        if (!text.matches("\\d{1,6} ?[a-z]+")) {
            throw new IllegalArgumentException("give a time such as 30s or 5m");
        }
        return OptionText.duration(text);
    }

    private void at(Located time) {
        moveClock(Shapes.scalar(time, "at", SqlType.TIMESTAMP), time);
    }

    private void moveClock(long micros, Located where) {
        if (micros < clock) {
            throw new Mistake(
                    where,
                    "the clock is at " + TimeText.instant(clock, SqlType.TIMESTAMP)
                            + " by now, and cannot go back; put times in order");
        }
        if (start == null) {
            start = micros;
        } else if (micros > clock) {
            actions.add(new Action.MoveClock(micros));
        }
        clock = micros;
    }

    /** The streams' rows arrive by their times, and where those are equal as they are written. */
    private void give(Located given, boolean atStart) {
        List<Timed> arrivals = new ArrayList<>();
        Shapes.map(given, "given").forEach((name, rows) -> {
            Ends.End end = end(name, rows, "no pump reads ", Ends.Use.READ, Ends.Use.LOOKED_UP, Ends.Use.MERGED);
            List<GivenRows.Arrival> inputs = new GivenRows(end, file, catalog).read(rows);
            if (end.use() == Ends.Use.READ) {
                open.add(end.name());
                arrivals.addAll(timed(end.name(), inputs));
            } else if (atStart) {
                tables.computeIfAbsent(end.name(), absent -> new ArrayList<>())
                        .addAll(inputs.stream().map(GivenRows.Arrival::input).toList());
            } else {
                throw new Mistake(rows, name + " is a table; give its rows in the test's own given, not in a step");
            }
        });
        arrivals.sort(Comparator.comparingLong(Timed::time));
        QualifiedName previous = null;
        for (Timed arrival : arrivals) {
            if (arrival.time > clock) {
                moveClock(arrival.time, arrival.where);
            }
            if (previous != null && !previous.equals(arrival.action.stream)) {
                actions.add(new Action.Settle());
            }
            previous = arrival.action.stream;
            actions.add(arrival.action);
        }
        actions.add(new Action.Settle());
    }

    private List<Timed> timed(QualifiedName stream, List<GivenRows.Arrival> inputs) {
        List<Timed> timed = new ArrayList<>();
        long time = clock;
        for (GivenRows.Arrival arrival : inputs) {
            long named = requireNonNullElse(arrival.time(), time);
            if (named < time) {
                throw new Mistake(
                        arrival.where(),
                        "this ROWTIME is a time of arrival, and is earlier than the one before; put times in order");
            }
            time = named;
            timed.add(new Timed(new Action.Arrive(stream, arrival.input()), time, arrival.where()));
        }
        return timed;
    }

    private void expect(Located expect) {
        Shapes.map(expect, "expect")
                .forEach((name, rows) -> actions.add(new Action.Check(new ExpectedRows(
                        end(name, rows, "no pump writes to ", Ends.Use.INSERTED, Ends.Use.MERGED), rows))));
    }

    /** Rows that follow a stream's last check would else go unseen. */
    private void expectNoMore(Located test) {
        actions.stream()
                .flatMap(action -> action instanceof Action.Check check ? Stream.of(check.rows.end) : Stream.empty())
                .filter(end -> end.use() == Ends.Use.INSERTED)
                .distinct()
                .toList()
                .forEach(end -> actions.add(new Action.Check(new ExpectedRows(end, test.line(), List.of()))));
    }

    private Ends.End end(String typed, Located where, String complaint, Ends.Use... uses) {
        List<Ends.End> fit =
                ends.stream().filter(end -> List.of(uses).contains(end.use())).toList();
        QualifiedName name =
                Shapes.named(typed, where, fit.stream().map(Ends.End::name).toList(), complaint + typed);
        return fit.stream().filter(end -> end.name().equals(name)).findFirst().orElseThrow();
    }
}
