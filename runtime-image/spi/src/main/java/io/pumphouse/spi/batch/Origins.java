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
     * @param context what its parser needs to read it again, such as the header above it; may be empty
     */
    record Origin(String place, byte[] raw, String context) {
        public Origin at(String other) {
            return new Origin(other, raw, context);
        }
    }

    Optional<Origin> of(int row);
}
