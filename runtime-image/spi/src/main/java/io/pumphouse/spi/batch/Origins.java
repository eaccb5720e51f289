package io.pumphouse.spi.batch;

import java.util.Optional;

/** Where the rows of a batch came from. Only a dead letter asks. */
public interface Origins {
    /** For rows that a step made. */
    Origins NONE = row -> Optional.empty();

    /**
     * A source's record.
     *
     * @param place such as "orders.csv line 17"
     */
    record Origin(String place, byte[] raw) {}

    Optional<Origin> of(int row);
}
