package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows while a monotonic value stays the same, and sorts them. A result's ROWTIME is the time at which the value
 * changed; where the value is ROWTIME itself, rows keep theirs.
 *
 * @param timeKey the value as an expression of ROWTIME alone, or null if only {@code periodColumn} gives it
 * @param periodColumn -1 where there is a {@code timeKey}
 * @param keys the order within one period; rows that tie stay in order of ROWTIME, then of arrival
 */
public record Sort(
        String id, StepPlan input, @Nullable Expr timeKey, int periodColumn, List<Key> keys, String stateShape)
        implements StepPlan {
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
