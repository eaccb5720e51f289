package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.WindowJoin;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** Plans joins of two streams. */
final class StreamJoinPlanner {
    private final QueryPlanner planner;
    private final TimeBounds bounds = new TimeBounds();

    StreamJoinPlanner(QueryPlanner planner) {
        this.planner = planner;
    }

    Scope plan(
            Syntax.Join join,
            JoinCondition condition,
            List<JoinCondition.Key> equalities,
            TimeBounds.Filters filters,
            JoinNames names,
            Environment environment) {
        SqlNode where = join.where();
        JoinSide left = condition.first.side();
        JoinSide right = condition.second.side();
        JoinFrame leftFrame = JoinFrame.of(join.left(), left.scope, planner, environment);
        JoinFrame rightFrame = JoinFrame.of(join.right(), right.scope, planner, environment);
        boolean counted = leftFrame.count() != null || rightFrame.count() != null;
        if (counted && (leftFrame.to() != 0 || rightFrame.to() != 0)) {
            throw SqlException.at(
                    where, "beside a ROWS frame, a RANGE must end at the current row; write RANGE ... PRECEDING");
        }
        boolean framed = join.left() instanceof Syntax.Windowed || join.right() instanceof Syntax.Windowed;
        TimeBounds.Span span = framed
                ? new TimeBounds.Span(rightFrame.from() - leftFrame.to(), rightFrame.to() - leftFrame.from())
                : bounds.written(condition, filters, where);
        WindowJoin.Stamp stamp = stamp(leftFrame, rightFrame);

        List<JoinCondition.Key> keys = keys(equalities, leftFrame, rightFrame, where);
        boolean spread = leftFrame.spreads() && rightFrame.spreads();
        JoinCondition.Planned planned = condition.plan(keys);
        WindowJoin.Side leftSide =
                side(left, planned.firstKeys(), spread, JoinPlanner.preservesLeft(join), leftFrame, where);
        WindowJoin.Side rightSide =
                side(right, planned.secondKeys(), spread, JoinPlanner.preservesRight(join), rightFrame, where);
        WindowJoin step = new WindowJoin(
                left.relation.stepId("join"),
                leftSide,
                rightSide,
                span.least(),
                span.most(),
                stamp,
                planned.condition(),
                Stream.concat(left.columns("left.").stream(), right.columns("right.").stream())
                        .toList(),
                shape(leftSide) + " JOIN " + shape(rightSide) + " FROM " + span.least() + " TO " + span.most() + " AT "
                        + stamp);
        boolean leftKeepsTime = bounds.note(step, left, true) && !rightSide.preserved();
        boolean rightKeepsTime = bounds.note(step, right, false) && !leftSide.preserved();
        return names.scope(step, left.at(0, leftKeepsTime), right.at(left.width(), rightKeepsTime));
    }

    /** A side whose frame reaches ahead is looked at from the other, whose time the pair then has. */
    private static WindowJoin.Stamp stamp(JoinFrame left, JoinFrame right) {
        if ((left.to() > 0) == (right.to() > 0)) {
            return WindowJoin.Stamp.LATER;
        }
        return right.to() > 0 ? WindowJoin.Stamp.LEFT : WindowJoin.Stamp.RIGHT;
    }

    /** Rows that are counted by key are found by that key alone; any other equality is merely tested. */
    private static List<JoinCondition.Key> keys(
            List<JoinCondition.Key> equalities, JoinFrame left, JoinFrame right, SqlNode where) {
        List<JoinCondition.Key> ofLeft = left.partitionKeys(equalities, JoinCondition.Key::first);
        List<JoinCondition.Key> ofRight = right.partitionKeys(equalities, JoinCondition.Key::second);
        if (!ofLeft.isEmpty() && !ofRight.isEmpty() && !ofLeft.equals(ofRight)) {
            throw SqlException.at(where, "the two ROWS frames have different partitions; give both the same keys");
        }
        return !ofLeft.isEmpty() ? ofLeft : !ofRight.isEmpty() ? ofRight : equalities;
    }

    private static WindowJoin.Side side(
            JoinSide side, List<Integer> keys, boolean spread, boolean preserved, JoinFrame frame, SqlNode where) {
        StepPlan.Exchange exchange =
                new StepPlan.Exchange(side.relation.stepId("exchange"), side.step(where), spread ? keys : List.of());
        return new WindowJoin.Side(exchange, keys, preserved, frame.count());
    }

    /** Whole rows are held, so that no edit of the condition or of what is selected after the join loses them. */
    private String shape(WindowJoin.Side side) {
        WindowJoin.Count count = side.count();
        return planner.sources(side.input()).stream()
                        .map(stream -> stream.name().toString())
                        .collect(Collectors.joining(", "))
                + " (" + StepInputs.shape(side.input().columns()) + ") BY " + side.keys()
                + (side.preserved() ? " PRESERVED" : "")
                + (count == null ? "" : " ROWS " + count.rows() + (count.byKey() ? " BY KEY" : ""))
                + (count == null || count.timeoutMicros() == null ? "" : " TIMEOUT " + count.timeoutMicros());
    }
}
