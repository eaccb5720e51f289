package io.pumphouse.engine.step.aggregate;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Aggregate;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** An accumulator that keeps its rows' values. To merge those takes time, but they can be taken out again exactly. */
abstract class Collecting<T extends Extra> extends Accumulator {
    private final Class<T> type;
    private final Supplier<T> empty;

    Collecting(Aggregate call, Class<T> type, Supplier<T> empty) {
        super(call);
        this.type = type;
        this.empty = empty;
    }

    /** Takes out the rows that were merged first. */
    abstract void retract(Slots slots, int slot, Slots earliest, int at);

    final T held(Slots slots, int slot) {
        if (slots.extra(slot) == null) {
            slots.setExtra(slot, empty.get());
        }
        return requireNonNull(type.cast(slots.extra(slot)));
    }

    final void change(Slots slots, int slot, Consumer<T> change) {
        T values = held(slots, slot);
        long before = values.heapBytes();
        change.accept(values);
        slots.extraGrew(values.heapBytes() - before);
    }
}
