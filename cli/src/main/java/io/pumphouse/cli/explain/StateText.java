package io.pumphouse.cli.explain;

import static io.pumphouse.cli.explain.StepText.by;
import static io.pumphouse.cli.explain.StepText.names;
import static io.pumphouse.cli.explain.StepText.span;

import io.pumphouse.model.plan.Distinct;
import io.pumphouse.model.plan.GroupedAggregate;
import io.pumphouse.model.plan.Retime;
import io.pumphouse.model.plan.RowtimeSort;
import io.pumphouse.model.plan.RunStamps;
import io.pumphouse.model.plan.Scoring;
import io.pumphouse.model.plan.SessionAggregate;
import io.pumphouse.model.plan.SessionRule;
import io.pumphouse.model.plan.SlidingAggregate;
import io.pumphouse.model.plan.Sort;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.WindowJoin;
import java.util.stream.Stream;

/** What a step keeps, and what bounds that. */
final class StateText {
    private StateText() {}

    /** Nothing for a step with no state. An edit that changes a shape needs a new epoch. */
    static Stream<String> of(StepPlan step) {
        String shape = step.stateShape();
        return shape == null ? Stream.empty() : Stream.of(step.id() + ": keeps " + kept(step), "  shape: " + shape);
    }

    private static String kept(StepPlan step) {
        if (step instanceof SessionAggregate sessions) {
            return "aggregates" + by(sessions.input(), sessions.keys()) + ", " + until(sessions.session());
        } else if (step instanceof GroupedAggregate group) {
            return "aggregates" + by(group.input(), group.keys()) + ", until the watermark closes their window";
        } else if (step instanceof SlidingAggregate over) {
            return frame(over);
        } else if (step instanceof WindowJoin join) {
            return "left " + side(join.left(), join.latest()) + "; right " + side(join.right(), -join.earliest());
        } else if (step instanceof RowtimeSort) {
            return "rows, until the watermark reaches them";
        } else if (step instanceof Sort) {
            return "rows, until the watermark passes their period";
        } else if (step instanceof Distinct distinct) {
            return "each different row, until " + names(step, distinct.period()) + " changes";
        } else if (step instanceof Scoring scoring) {
            return scoring.model() instanceof Scoring.Forest forest
                    ? forest.trees() + " trees of at most " + forest.sampleSize() + " points"
                    : "the newest " + ((Scoring.Hotspots) scoring.model()).rows() + " points";
        } else if (step instanceof Retime || step instanceof RunStamps) {
            return "only how far time has come";
        }
        return "state";
    }

    private static String until(SessionRule session) {
        return "until at most " + span(session.timeout()) + " after the key's "
                + (session.staggered() ? "first" : "last") + " row";
    }

    private static String frame(SlidingAggregate over) {
        SlidingAggregate.Frame frame = over.frame();
        Long from = frame.from();
        SessionRule session = over.session();
        String rows = from == null
                ? "running aggregates"
                : frame.inRows() ? "the newest " + (from + 1) + " rows" : "the rows of the last " + span(from);
        boolean keysStay = !over.keys().isEmpty() && (from == null || frame.inRows());
        return rows
                + by(over.input(), over.keys())
                + (session != null ? ", " + until(session) : keysStay ? "; no key is ever forgotten" : "");
    }

    private static String side(WindowJoin.Side side, long reach) {
        WindowJoin.Count count = side.count();
        if (count == null) {
            return "rows until the watermark is " + span(Math.max(reach, 0)) + " past them";
        }
        Long timeout = count.timeoutMicros();
        return "rows up to the newest " + count.rows() + (count.byKey() ? " of each key" : "")
                + (timeout != null
                        ? ", until it has been idle for " + span(timeout)
                        : count.byKey() ? ", and no key is ever forgotten" : "");
    }
}
