package io.pumphouse.model.plan;

import java.util.List;

/** A step that gives one row for each window and key: the window's start, the keys, then the aggregates. */
public sealed interface GroupedAggregate extends StepPlan
        permits StepPlan.TumblingAggregate, HoppingAggregate, SessionAggregate {
    StepPlan input();

    /** Places of input columns. */
    List<Integer> keys();

    List<Aggregate> aggregates();

    @Override
    default List<StepPlan> inputs() {
        return List.of(input());
    }
}
