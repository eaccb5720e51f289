package io.pumphouse.local.tap;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.WriterPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What a user taps: what a pump inserts, what a writer is given, or the rows of a stream. */
public record TapTarget(Kind kind, QualifiedName name) {
    public enum Kind {
        PUMP,
        WRITER,
        STREAM
    }

    /** A pump's reading or writing of a stream. No pump does both to one. */
    record Point(MemberId pump, QualifiedName stream) {}

    /** The notes say what a watcher there does not see. */
    record Points(Set<Point> points, List<String> notes) {}

    /**
     * Finds where its rows pass.
     *
     * @throws IllegalStateException if that is nowhere in this process
     */
    Points locate(RuntimePlan plan, Predicate<MemberId> onWorkers) {
        List<PumpPlan> pumps = plan.pipelines().stream()
                .flatMap(pipeline -> pipeline.pumps().stream())
                .toList();
        QualifiedName stream = stream(plan);
        List<PumpPlan> feeders = pumps.stream()
                .filter(pump -> pump.output().name().equals(stream))
                .filter(pump -> kind != Kind.PUMP || pump.id().name().equals(name))
                .toList();
        List<PumpPlan> running = feeders.stream().filter(PumpPlan::running).toList();
        if (running.isEmpty()) {
            return kind == Kind.STREAM
                    ? asRead(pumps, onWorkers)
                    : refuse("no running pump gives it rows; see 'pumphouse status'");
        }
        List<String> notes = new ArrayList<>();
        if (onWorkers.test(running.get(0).id())) {
            boolean leavesWorkers = !running.get(0).output().isNative()
                    || plan.members()
                            .anyMatch(member -> member instanceof WriterPlan writer
                                    && writer.stream().equals(stream));
            if (!leavesWorkers) {
                return refuseOnWorkers();
            }
            notes.add("workers run it, so its rows come at each checkpoint");
        }
        return new Points(
                running.stream().map(pump -> new Point(pump.id(), stream)).collect(Collectors.toSet()), notes);
    }

    private QualifiedName stream(RuntimePlan plan) {
        if (kind == Kind.STREAM) {
            return name;
        }
        MemberId id = new MemberId(kind == Kind.PUMP ? MemberId.Kind.PUMP : MemberId.Kind.WRITER, name);
        MemberPlan member = plan.members()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException(id + " is not in this runtime's plan; see 'pumphouse status'"));
        return member instanceof PumpPlan pump ? pump.output().name() : ((WriterPlan) member).stream();
    }

    /** Each pump reads a foreign stream for itself, so only one is watched, or rows would repeat. */
    private Points asRead(List<PumpPlan> pumps, Predicate<MemberId> onWorkers) {
        Optional<PumpPlan> reader = pumps.stream()
                .filter(pump -> pump.running()
                        && pump.inputs().stream().anyMatch(input -> input.name().equals(name) && !input.isNative()))
                .min(Comparator.comparing((PumpPlan pump) -> onWorkers.test(pump.id()))
                        .thenComparing(PumpPlan::id));
        if (reader.isEmpty()) {
            return refuse("no running pump gives it rows or reads it from outside; see 'pumphouse status'");
        }
        MemberId pump = reader.get().id();
        return onWorkers.test(pump)
                ? refuseOnWorkers()
                : new Points(
                        Set.of(new Point(pump, name)),
                        List.of("these are the rows that " + pump + " reads, with only the columns that it uses"));
    }

    private Points refuseOnWorkers() {
        return refuse("its rows stay on the runtime's workers, and only those on their way to a sink reach a tap;"
                + " tap a writer or a pump further on, or run with one worker");
    }

    private Points refuse(String cause) {
        throw new IllegalStateException(name.name() + " cannot be tapped: " + cause);
    }
}
