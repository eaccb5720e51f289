package io.pumphouse.local.pipeline;

import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.model.plan.StreamPlan;

/** An input whose rows can be given again. */
interface StreamInput extends Input {
    StreamPlan stream();

    /** False if the row no longer fits the stream. */
    boolean replay(BadRow letter);
}
