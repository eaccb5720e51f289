package io.pumphouse.engine.step.aggregate;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;

/** APPROX_COUNT_DISTINCT. */
final class ApproximateCount extends Accumulator {
    /** Stored sketches depend on it. */
    private static final Hasher64 HASH = Hashing.komihash5_0();

    ApproximateCount(Aggregate call) {
        super(call);
    }

    @Override
    void add(Slots slots, int slot, Vector[] columns, int row) {
        Cell value = Cell.comparable(columns[argument], row);
        byte[] bytes = value.bytes();
        registers(slots, slot)
                .add(bytes == null ? HASH.hashStream().putLong(value.bits()).getAsLong() : HASH.hashBytesToLong(bytes));
    }

    @Override
    void merge(Slots slots, int slot, Slots later, int at) {
        registers(slots, slot).add(registers(later, at));
    }

    @Override
    void result(Slots slots, int slot, Vector out, int row) {
        ((LongVector) out)
                .set(
                        row,
                        slots.count(slot) == 0
                                ? 0
                                : Math.round(registers(slots, slot).getDistinctCountEstimate()));
    }

    private static UltraLogLog registers(Slots slots, int slot) {
        if (slots.extra(slot) instanceof Sketch sketch) {
            return sketch.registers();
        }
        Sketch sketch = Sketch.empty();
        slots.setExtra(slot, sketch);
        return sketch.registers();
    }
}
