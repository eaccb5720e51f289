package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a row for each entry of an ARRAY or a MAP.
 *
 * @param list the place of that column
 * @param condition over {@code columns}: the entries to keep
 * @param preserved a row that keeps no entry is given once, with NULLs
 * @param columns the input's, the element or the key and the value, then the entry's number from 1 as an INTEGER
 */
public record Unnest(
        String id, StepPlan input, int list, @Nullable Expr condition, boolean preserved, List<Column> columns)
        implements StepPlan {
    @Override
    public List<StepPlan> inputs() {
        return List.of(input);
    }
}
