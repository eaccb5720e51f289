package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/**
 * Adds to each row its rank among those with the same ROWTIME. Its input is a {@link Sort}, which gives all such rows in one
 * go, so there is nothing to store.
 *
 * @param by the place of the column in which rows that share a rank are equal
 * @param limit only this many rows of each ROWTIME are kept; 0 keeps all
 * @param columns the input's, then the rank as an INTEGER
 */
public record Rank(String id, Sort input, int by, int limit, List<Column> columns) implements StepPlan {
    @Override
    public List<StepPlan> inputs() {
        return List.of(input);
    }
}
