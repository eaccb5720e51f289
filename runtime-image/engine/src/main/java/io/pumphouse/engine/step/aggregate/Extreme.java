package io.pumphouse.engine.step.aggregate;

import io.pumphouse.engine.expression.Ordering;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.Vector;
import java.util.List;

/** MIN and MAX. */
class Extreme extends Accumulator {
    private final Ordering ordering;
    private final int sign;
    private final Vector held;
    private final Vector offered;

    Extreme(Aggregate call, SqlType compared) {
        super(call);
        sign = call.kind() == Aggregate.Kind.MIN || call.kind() == Aggregate.Kind.MIN_BY ? -1 : 1;
        ordering = Ordering.of(List.of(compared));
        held = Vector.of(compared);
        held.reserve(1);
        offered = Vector.of(compared);
        offered.reserve(1);
    }

    @Override
    void add(Slots slots, int slot, Vector[] columns, int row) {
        if (yields(slots, slot, columns[argument], row)) {
            slots.store(slot, columns[argument], row);
        }
    }

    @Override
    void merge(Slots slots, int slot, Slots later, int at) {
        if (yieldsTo(slots, slot, later, at)) {
            slots.copyValue(slot, later, at);
        }
    }

    final boolean yieldsTo(Slots slots, int slot, Slots later, int at) {
        later.load(at, offered, 0);
        return yields(slots, slot, offered, 0);
    }

    /** Whether a later value replaces the one held. */
    final boolean yields(Slots slots, int slot, Vector later, int row) {
        if (slots.count(slot) == 0) {
            return true;
        }
        slots.load(slot, held, 0);
        int comparison = sign * ordering.compare(later, row, held, 0);
        return comparison > 0 || (comparison == 0 && replacesEqual());
    }

    boolean replacesEqual() {
        return false;
    }
}
