package io.pumphouse.engine.step.aggregate;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;

/** EXP_AVG. The slots hold the latest ROWTIME, then the weights and the weighted values summed as of that time. */
final class DecayingMean extends Accumulator {
    private final double halfLife;

    DecayingMean(Aggregate call) {
        super(call);
        halfLife = Double.parseDouble(requireNonNull(call.constant()));
    }

    @Override
    int width() {
        return 3;
    }

    @Override
    void add(Slots slots, int slot, Vector[] columns, int row) {
        combine(slots, slot, ((LongVector) columns[by]).values[row], 1, ((DoubleVector) columns[argument]).values[row]);
    }

    @Override
    void merge(Slots slots, int slot, Slots later, int at) {
        combine(slots, slot, later.value(at), later.real(at + 1), later.real(at + 2));
    }

    private void combine(Slots slots, int slot, long time, double weight, double sum) {
        long held = slots.count(slot) == 0 ? time : slots.value(slot);
        double decay = Math.pow(2, (double) -Math.abs(time - held) / halfLife);
        double ofHeld = time > held ? decay : 1;
        double ofNew = time > held ? 1 : decay;
        slots.setValue(slot, Math.max(time, held));
        slots.setReal(slot + 1, slots.real(slot + 1) * ofHeld + weight * ofNew);
        slots.setReal(slot + 2, slots.real(slot + 2) * ofHeld + sum * ofNew);
    }

    @Override
    void value(Slots slots, int slot, Vector out, int row) {
        ((DoubleVector) out).set(row, slots.real(slot + 2) / slots.real(slot + 1));
    }
}
