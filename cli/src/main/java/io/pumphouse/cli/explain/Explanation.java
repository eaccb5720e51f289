package io.pumphouse.cli.explain;

import static java.util.Objects.requireNonNull;

import io.pumphouse.crds.OptionStatus;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Lays out all that is said of a pump, as lines. */
public final class Explanation {
    private static final String INDENT = "  ";

    private final Outcome outcome;
    private final Deliveries deliveries;

    public Explanation(Outcome outcome) {
        this.outcome = outcome;
        deliveries = new Deliveries(outcome);
    }

    public List<String> of(PumpPlan pump) {
        ResourceId id = ResourceId.of(pump.id());
        Verdict.Member member =
                requireNonNull(requireNonNull(outcome.verdicts().get(id)).member());
        List<String> lines = new ArrayList<>();
        lines.add(id + ": " + (member.running() ? "Started" : member.started() ? "Waiting" : "Stopped")
                + ", in runtime " + member.runtime());

        List<String> tree =
                new ArrayList<>(List.of("insert into " + pump.output().name()));
        addBranch(pump.query(), "", true, tree);
        section(lines, "Steps", tree);
        List<String> state = pump.query().tree().flatMap(StateText::of).toList();
        section(lines, "State", state.isEmpty() ? List.of("none") : state);
        section(lines, "Time", pump.inputs().stream().map(Explanation::time).toList());
        section(lines, "Delivery", deliveries.of(pump));

        options(lines, "Variables", id);
        Stream.of(pump.inputs(), pump.tables(), List.of(pump.output()))
                .flatMap(List::stream)
                .map(stream -> new ResourceId(ResourceKind.STREAM, stream.name()))
                .distinct()
                .forEach(stream -> options(lines, "Options of " + stream, stream));
        deliveries
                .writersOf(pump)
                .map(writer -> ResourceId.of(writer.id()))
                .forEach(writer -> options(lines, "Options of " + writer, writer));
        return lines;
    }

    private static void addBranch(StepPlan step, String margin, boolean isLast, List<String> tree) {
        tree.add(margin + (isLast ? "└ " : "├ ") + step.id() + ": " + StepText.of(step));
        List<StepPlan> inputs = step instanceof TableJoin join ? List.of(join.input(), join.table()) : step.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            addBranch(inputs.get(i), margin + (isLast ? "  " : "│ "), i == inputs.size() - 1, tree);
        }
    }

    private static String time(StreamPlan stream) {
        QualifiedName name = stream.name();
        RowtimePlan rowtime = stream.rowtime();
        if (rowtime.column() == null) {
            return name + ": ROWTIME is "
                    + (stream.isNative() ? "set by the pumps that feed it" : "the time of arrival");
        }
        return name + ": ROWTIME is " + rowtime.column() + ", with a lateness of "
                + StepText.span(TimeUnit.MILLISECONDS.toMicros(rowtime.latenessMillis()));
    }

    private void options(List<String> lines, String heading, ResourceId id) {
        Verdict verdict = outcome.verdicts().get(id);
        List<OptionStatus> options = verdict == null ? List.of() : verdict.options();
        int width = options.stream()
                .mapToInt(option -> option.name().length())
                .max()
                .orElse(0);
        section(
                lines,
                heading,
                options.stream()
                        .map(option -> option.name()
                                + " ".repeat(width - option.name().length()) + " = " + option.value() + "  ("
                                + option.origin() + ")")
                        .toList());
    }

    private static void section(List<String> lines, String heading, List<String> body) {
        if (!body.isEmpty()) {
            lines.add("");
            lines.add(heading);
            body.forEach(line -> lines.add(INDENT + line));
        }
    }
}
