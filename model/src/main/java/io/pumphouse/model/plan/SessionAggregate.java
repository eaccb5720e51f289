package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/**
 * Groups rows, which come in ROWTIME order, by keys and session. A result's ROWTIME is the time its session closed.
 *
 * @param columns the ROWTIME of the session's first row, the keys, then the aggregates
 */
public record SessionAggregate(
        String id,
        StepPlan input,
        SessionRule session,
        List<Integer> keys,
        List<Aggregate> aggregates,
        List<Column> columns,
        String stateShape)
        implements GroupedAggregate {}
