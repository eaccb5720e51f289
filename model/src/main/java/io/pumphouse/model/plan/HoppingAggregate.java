package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/**
 * Groups by keys and by every window that a row's ROWTIME falls in. A result's ROWTIME is its window's end.
 *
 * @param period a window starts at each multiple of this many microseconds since 1970
 * @param length at least the period
 * @param columns the window's start, the keys, then the aggregates
 */
public record HoppingAggregate(
        String id,
        StepPlan input,
        long period,
        long length,
        List<Integer> keys,
        List<Aggregate> aggregates,
        List<Column> columns,
        String stateShape)
        implements GroupedAggregate {}
