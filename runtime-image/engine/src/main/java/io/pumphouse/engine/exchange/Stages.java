package io.pumphouse.engine.exchange;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.spi.TroubleException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's queries, cut into stages. Sources are in the first, and each exchange leads to the next. A step or a native
 * stream is in the latest stage of those that feed it.
 */
public final class Stages {
    /** One pump's query, and the stream that it writes. */
    public record Flow(MemberId pump, StepPlan query, QualifiedName output, boolean isNative) {
        public static Flow of(PumpPlan pump) {
            return new Flow(
                    pump.id(), pump.query(), pump.output().name(), pump.output().isNative());
        }
    }

    private record Place(MemberId pump, String step) {}

    private final Map<MemberId, Flow> flows = new LinkedHashMap<>();
    private final Map<QualifiedName, Integer> streams = new HashMap<>();
    private final Map<Place, Integer> steps = new HashMap<>();
    private final List<Edge> edges = new ArrayList<>();

    /** @param readersFirst every pump comes before those that feed it */
    public Stages(List<Flow> readersFirst) {
        for (int i = readersFirst.size() - 1; i >= 0; i--) {
            Flow flow = readersFirst.get(i);
            flows.put(flow.pump, flow);
            int stage = place(flow.pump, flow.query, null);
            if (flow.isNative) {
                streams.merge(flow.output, stage, Math::max);
            }
        }
        for (Flow flow : flows.values()) {
            connect(flow.pump, flow.query, null, 0, ofOutput(flow.pump), null);
        }
    }

    private int place(MemberId pump, StepPlan step, @Nullable StepPlan reader) {
        int stage = step instanceof StepPlan.Scan scan ? ofStream(scan.stream()) : 0;
        for (StepPlan input : step.inputs()) {
            stage = Math.max(stage, place(pump, input, step) + (step instanceof StepPlan.Exchange ? 1 : 0));
        }
        if (step.stateShape() != null && step.inputs().stream().anyMatch(input -> exchangeOf(input) == null)) {
            throw TroubleException.misconfigured("the step " + step.id() + " of " + pump
                    + " cannot be divided among workers; move the pump to a runtime with one worker");
        }
        steps.put(new Place(pump, step.id()), stage);

        for (int input = 0; input < step.inputs().size(); input++) {
            connect(
                    pump,
                    step.inputs().get(input),
                    step,
                    input,
                    stage,
                    step instanceof StepPlan.Exchange ? reader : null);
        }
        return stage;
    }

    private void connect(
            MemberId pump, StepPlan from, @Nullable StepPlan into, int place, int stage, @Nullable StepPlan reader) {
        if (of(pump, from) < stage) {
            edges.add(new Edge(edges.size(), pump, from, of(pump, from), into, place, stage, reader));
        }
    }

    /** The one that last divided a step's rows. */
    private static StepPlan.@Nullable Exchange exchangeOf(StepPlan step) {
        if (step instanceof StepPlan.Exchange exchange) {
            return exchange;
        }
        return step.inputs().size() == 1 ? exchangeOf(step.inputs().get(0)) : null;
    }

    public int count() {
        return 1 + steps.values().stream().mapToInt(Integer::intValue).max().orElse(0);
    }

    public int of(MemberId pump, StepPlan step) {
        return requireNonNull(steps.get(new Place(pump, step.id())));
    }

    public int ofStream(QualifiedName stream) {
        return streams.getOrDefault(stream, 0);
    }

    public int ofOutput(MemberId pump) {
        Flow flow = flow(pump);
        return flow.isNative ? ofStream(flow.output) : of(pump, flow.query);
    }

    /** Whether any of the pump is in the stage. */
    public boolean runs(MemberId pump, int stage) {
        return ofOutput(pump) == stage || stepsIn(pump, stage).findAny().isPresent();
    }

    public Stream<StepPlan> stepsIn(MemberId pump, int stage) {
        return flow(pump).query.tree().filter(step -> of(pump, step) == stage);
    }

    /** By the id of each of the pump's steps that has state in a task, the keys that the task holds. */
    public Map<String, KeyRange> shares(MemberId pump, Seat seat) {
        Map<String, KeyRange> shares = new LinkedHashMap<>();
        stepsIn(pump, seat.stage())
                .filter(step -> step.stateShape() != null)
                .forEach(step -> shares.put(
                        step.id(),
                        seat.share(requireNonNull(exchangeOf(step.inputs().get(0)))
                                .keys()
                                .isEmpty())));
        return shares;
    }

    Flow flow(MemberId pump) {
        return requireNonNull(flows.get(pump));
    }

    List<Edge> edges() {
        return edges;
    }
}
