package io.pumphouse.local.pipeline;

import io.pumphouse.engine.exchange.Gate;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.report.Delivery;
import org.jspecify.annotations.Nullable;

/**
 * Rows that come from an earlier stage of the same pump.
 *
 * @param follows false where the pump gives rows a new ROWTIME, so that the times of its gates cannot be compared
 */
record GateInput(Gate gate, boolean follows) implements Input {
    @Override
    public boolean exhausted() {
        return gate.watermark() == Receiver.END_OF_TIME;
    }

    @Override
    public void follow(long watermark) {
        if (follows) {
            gate.advance(watermark);
        }
    }

    @Override
    public @Nullable Long lagMillis() {
        return null;
    }

    @Override
    public Delivery delivery() {
        return Delivery.EXACTLY_ONCE;
    }

    @Override
    public long watermark() {
        return gate.watermark();
    }

    @Override
    public boolean idle() {
        return gate.idle();
    }

    @Override
    public @Nullable String heldBy() {
        return null;
    }
}
