package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.Step;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Origins;
import java.util.Arrays;

/** Passes every input's rows on at once, and the lowest of their watermarks. */
public final class UnionStep implements Step {
    private final long[] watermarks;
    private final Receiver output;

    public UnionStep(int inputs, Receiver output) {
        this.output = output;
        watermarks = new long[inputs];
        Arrays.fill(watermarks, Receiver.NO_TIME);
    }

    @Override
    public Receiver input(int place) {
        return new Receiver() {
            @Override
            public void accept(Batch batch) {
                // A row that fails from here on must be replayed here, and not through every branch.
                output.accept(batch.withOrigins(Origins.NONE));
            }

            @Override
            public void advance(long watermark) {
                watermarks[place] = watermark;
                long lowest = Arrays.stream(watermarks).min().orElseThrow();
                if (lowest != NO_TIME) {
                    output.advance(lowest);
                }
            }
        };
    }
}
