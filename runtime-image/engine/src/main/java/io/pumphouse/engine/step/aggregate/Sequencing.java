package io.pumphouse.engine.step.aggregate;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;

/** An accumulator that keeps its rows' values in order, with their ROWTIMEs. */
abstract class Sequencing extends Collecting<Sequence> {
    Sequencing(Aggregate call) {
        super(call, Sequence.class, Sequence::new);
    }

    abstract void append(Sequence sequence, Sequence.Item item);

    @Override
    final void add(Slots slots, int slot, Vector[] columns, int row) {
        Vector values = columns[argument];
        Sequence.Item item = new Sequence.Item(
                ((LongVector) columns[by]).values[row], values.nulls[row] ? null : Cell.of(values, row));
        change(slots, slot, sequence -> append(sequence, item));
    }

    @Override
    final void merge(Slots slots, int slot, Slots later, int at) {
        change(slots, slot, sequence -> held(later, at).items().forEach(item -> append(sequence, item)));
    }

    @Override
    final void retract(Slots slots, int slot, Slots earliest, int at) {
        change(slots, slot, sequence -> sequence.keepLast(slots.count(slot) - earliest.count(at)));
    }
}
