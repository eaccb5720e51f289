package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/**
 * Gathers rows while a monotonic value stays the same, and sorts them. A result's ROWTIME is the time at which the value
 * changed; where the value is ROWTIME itself, rows keep theirs.
 *
 * @param timeKey the value, as an expression of ROWTIME alone
 * @param keys the order within one period; rows that tie stay in order of ROWTIME, then of arrival
 */
public record Sort(String id, StepPlan input, Expr timeKey, List<Key> keys, String stateShape) implements StepPlan {
    public record Key(int column, boolean descending, boolean nullsFirst) {}

    @Override
    public List<Column> columns() {
        return input.columns();
    }

    @Override
    public List<StepPlan> inputs() {
        return List.of(input);
    }
}
