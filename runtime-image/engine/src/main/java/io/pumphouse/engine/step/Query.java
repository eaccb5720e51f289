package io.pumphouse.engine.step;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.StepPlan;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** A pump's steps, joined to each other. One thread at a time uses it. */
public final class Query {
    private final Map<String, Receiver> entries = new LinkedHashMap<>();
    private final Map<String, StatefulStep> statefulSteps = new LinkedHashMap<>();

    private Query() {}

    /** Asks for the state of each step that has a state shape. */
    public static Query assemble(
            StepPlan root, Function<StepPlan, StateReader> state, BadRows badRows, Receiver output) {
        Query query = new Query();
        query.add(root, state, badRows, output);
        return query;
    }

    /** Builds one step without its inputs. The result is a {@link StatefulStep} if the plan has a state shape. */
    public static Receiver step(
            StepPlan plan, Function<StepPlan, StateReader> state, BadRows badRows, Receiver output) {
        if (plan instanceof StepPlan.Calc calc) {
            return new CalcStep(calc, badRows, output);
        }
        if (plan instanceof StepPlan.TumblingAggregate aggregate) {
            return new TumblingStep(aggregate, state.apply(plan), badRows, output);
        }
        if (plan instanceof StepPlan.Scan || plan instanceof StepPlan.Exchange) {
            return output;
        }
        throw new IllegalArgumentException("no step runs " + plan.id());
    }

    private void add(StepPlan plan, Function<StepPlan, StateReader> state, BadRows badRows, Receiver output) {
        Receiver step = step(plan, state, badRows, output);
        entries.put(plan.id(), step);
        if (plan.stateShape() != null) {
            statefulSteps.put(plan.id(), (StatefulStep) step);
        }
        plan.inputs().forEach(input -> add(input, state, badRows, step));
    }

    /** Where a Scan's stream sends its rows; for any other step, that step's own input. */
    public Receiver entry(String stepId) {
        return requireNonNull(entries.get(stepId), () -> "the query has no step " + stepId);
    }

    /** By step id. */
    public Map<String, StatefulStep> statefulSteps() {
        return Collections.unmodifiableMap(statefulSteps);
    }
}
