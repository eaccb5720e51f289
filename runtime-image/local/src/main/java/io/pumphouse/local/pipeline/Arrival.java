package io.pumphouse.local.pipeline;

import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Origins;
import java.util.List;
import java.util.Optional;

/**
 * The origins of rows as they entered a pump. Stateless steps keep a row in its place, so a dead letter can be made of
 * the row as it arrived, whichever of them rejects it.
 *
 * @param used the columns that hold values
 */
record Arrival(StreamPlan stream, List<Integer> used, Batch batch) implements Origins {
    @Override
    public Optional<Origin> of(int row) {
        return batch.origins().of(row);
    }
}
