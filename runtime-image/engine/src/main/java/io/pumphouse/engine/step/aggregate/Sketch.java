package io.pumphouse.engine.step.aggregate;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;

/** The state of an {@link ApproximateCount}. */
record Sketch(UltraLogLog registers) implements Extra {
    private static final int PRECISION = 12;

    static Sketch empty() {
        return new Sketch(UltraLogLog.create(PRECISION));
    }

    @Override
    public long heapBytes() {
        return 48 + (1L << PRECISION);
    }

    @Override
    public void write(ByteOutput out) {
        out.write(SKETCH);
        out.write(registers.getState());
    }

    static Sketch read(ByteBuffer in) {
        byte[] state = new byte[1 << PRECISION];
        in.get(state);
        return new Sketch(UltraLogLog.wrap(state));
    }
}
