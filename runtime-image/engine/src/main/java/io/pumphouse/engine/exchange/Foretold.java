package io.pumphouse.engine.exchange;

import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Origins.Origin;
import java.util.Map;
import java.util.Optional;

/**
 * The origins of rows that have crossed an exchange. Only those that may turn out late or too far ahead take theirs along,
 * each as a dead letter that lacks its cause.
 */
public record Foretold(Map<Integer, BadRow> letters) implements Origins {
    /** Makes such letters. */
    public interface Teller {
        /** Empty for a row that the query computed. */
        Optional<BadRow> foretell(StepPlan step, Batch output, int row);
    }

    @Override
    public Optional<Origin> of(int row) {
        return Optional.empty();
    }
}
