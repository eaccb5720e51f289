package io.pumphouse.engine.step.aggregate;

import io.pumphouse.engine.expression.ExactType;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.Vector;

/** SUM and AVG of REALs and DOUBLEs. */
final class FloatingSum extends Accumulator {
    private final boolean average;

    FloatingSum(Aggregate call) {
        super(call);
        average = call.kind() == Aggregate.Kind.AVG;
    }

    @Override
    void check(Slots slots, int slot, Vector[] columns, int row) {
        double sum = slots.real(slot);
        double value = ((DoubleVector) columns[argument]).values[row];
        if (Double.isInfinite(sum + value) && Double.isFinite(sum) && Double.isFinite(value)) {
            throw ExactType.outOfRange(SqlType.DOUBLE);
        }
    }

    @Override
    void add(Slots slots, int slot, Vector[] columns, int row) {
        slots.setReal(slot, slots.real(slot) + ((DoubleVector) columns[argument]).values[row]);
    }

    @Override
    void merge(Slots slots, int slot, Slots later, int at) {
        slots.setReal(slot, slots.real(slot) + later.real(at));
    }

    @Override
    void value(Slots slots, int slot, Vector out, int row) {
        ((DoubleVector) out).set(row, average ? slots.real(slot) / (double) slots.count(slot) : slots.real(slot));
    }
}
