package io.pumphouse.cli.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Gathers all that is said of a pump. */
public final class Explanation {

    private final Outcome outcome;
    private final Deliveries deliveries;
    private final SecretMask mask;

    public Explanation(Outcome outcome) {
        this.outcome = outcome;
        deliveries = new Deliveries(outcome);
        // The plan marks what is secret. This also hides a copy that was typed in the open.
        mask = new SecretMask(
                outcome.plans().values().stream().flatMap(RuntimePlan::secrets).toList());
    }

    public ExplainedPump of(PumpPlan pump) {
        ResourceId id = ResourceId.of(pump.id());
        Verdict.Member member =
                requireNonNull(requireNonNull(outcome.verdicts().get(id)).member());
        List<String> tree =
                new ArrayList<>(List.of("insert into " + pump.output().name()));
        addBranch(pump.query(), "", true, tree);
        Stream<ResourceId> streams = Stream.of(pump.inputs(), pump.tables(), List.of(pump.output()))
                .flatMap(List::stream)
                .map(stream -> new ResourceId(ResourceKind.STREAM, stream.name()))
                .distinct();
        return new ExplainedPump(
                pump.id().name(),
                member.running() ? "Started" : member.started() ? "Waiting" : "Stopped",
                member.runtime(),
                masked(tree.stream()),
                masked(pump.query().tree().flatMap(StateText::of)),
                masked(pump.inputs().stream().map(Explanation::time)),
                masked(deliveries.of(pump).stream()),
                settings(id),
                Stream.concat(streams, deliveries.writersOf(pump).map(writer -> ResourceId.of(writer.id())))
                        .map(owner -> new ExplainedPump.Owner(owner.toString(), settings(owner)))
                        .toList());
    }

    private List<String> masked(Stream<String> lines) {
        return lines.map(mask::apply).toList();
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

    private List<ExplainedPump.Setting> settings(ResourceId id) {
        return Optional.ofNullable(outcome.verdicts().get(id)).stream()
                .flatMap(verdict -> verdict.options().stream())
                .map(option -> new ExplainedPump.Setting(
                        mask.apply(option.name()),
                        mask.apply(requireNonNullElse(option.value(), "")),
                        mask.apply(option.origin())))
                .toList();
    }
}
