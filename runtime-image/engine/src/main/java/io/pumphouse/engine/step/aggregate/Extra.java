package io.pumphouse.engine.step.aggregate;

import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What a slot holds beside its two numbers. The tag that each kind writes first is a stored format. */
sealed interface Extra permits Cell, Bag, Sequence, Sketch {
    byte NONE = 0;
    byte CELL = 1;
    byte BAG = 2;
    byte SEQUENCE = 3;
    byte SKETCH = 4;

    long heapBytes();

    void write(ByteOutput out);

    static void writeOrNone(@Nullable Extra extra, ByteOutput out) {
        if (extra == null) {
            out.write(NONE);
        } else {
            extra.write(out);
        }
    }

    static @Nullable Extra read(ByteBuffer in) {
        byte tag = in.get();
        return switch (tag) {
            case NONE -> null;
            case CELL -> Cell.read(in);
            case BAG -> Bag.read(in);
            case SEQUENCE -> Sequence.read(in);
            case SKETCH -> Sketch.read(in);
            default -> throw new IllegalStateException("an aggregate's stored state has the unknown tag " + tag);
        };
    }
}
