package io.pumphouse.engine.step.aggregate;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.Vector;

/**
 * Variance and standard deviation, by the method of Chan, Golub and LeVeque. The slots hold the mean and the sum of
 * squared distances from it, so large values that lie close together lose no digits.
 */
final class Spread extends Accumulator {
    private final Aggregate.Kind kind;

    Spread(Aggregate call) {
        super(call);
        kind = call.kind();
    }

    @Override
    int width() {
        return 2;
    }

    @Override
    void add(Slots slots, int slot, Vector[] columns, int row) {
        double value = ((DoubleVector) columns[argument]).values[row];
        combine(slots, slot, 1, value, Double.isFinite(value) ? 0 : Double.NaN);
    }

    @Override
    void merge(Slots slots, int slot, Slots later, int at) {
        combine(slots, slot, later.count(at), later.real(at), later.real(at + 1));
    }

    private static void combine(Slots slots, int slot, long count, double mean, double squares) {
        double before = (double) slots.count(slot);
        double gap = mean - slots.real(slot);
        double shift = gap * ((double) count / (before + (double) count));
        slots.setReal(slot, slots.real(slot) + shift);
        slots.setReal(slot + 1, slots.real(slot + 1) + squares + before * shift * gap);
    }

    @Override
    void value(Slots slots, int slot, Vector out, int row) {
        store(kind, slots.real(slot + 1), slots.count(slot), out, row);
    }

    /** @param squares the sum of squared distances from the mean */
    static void store(Aggregate.Kind kind, double squares, long count, Vector out, int row) {
        long freedom = kind == Aggregate.Kind.VAR_SAMP || kind == Aggregate.Kind.STDDEV_SAMP ? count - 1 : count;
        if (freedom == 0) {
            out.setNull(row);
        } else {
            double variance = squares / (double) freedom;
            boolean root = kind == Aggregate.Kind.STDDEV_POP || kind == Aggregate.Kind.STDDEV_SAMP;
            ((DoubleVector) out).set(row, root ? Math.sqrt(variance) : variance);
        }
    }
}
