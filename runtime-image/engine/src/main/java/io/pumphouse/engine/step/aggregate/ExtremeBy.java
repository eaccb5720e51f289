package io.pumphouse.engine.step.aggregate;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.Vector;

/**
 * MIN_BY and MAX_BY, which by ROWTIME are FIRST_VALUE and LAST_VALUE. The first slot holds what is compared. The second
 * holds that row's value, and has a count of 0 if the value is NULL.
 */
final class ExtremeBy extends Extreme {
    private final boolean last;

    ExtremeBy(Aggregate call, SqlType compared) {
        super(call, compared);
        last = call.kind() == Aggregate.Kind.MAX_BY;
    }

    @Override
    int width() {
        return 2;
    }

    @Override
    boolean replacesEqual() {
        return last;
    }

    @Override
    void add(Slots slots, int slot, Vector[] columns, int row) {
        if (yields(slots, slot, columns[by], row)) {
            slots.store(slot, columns[by], row);
            slots.clear(slot + 1, 1);
            if (!columns[argument].nulls[row]) {
                slots.store(slot + 1, columns[argument], row);
                slots.addToCount(slot + 1, 1);
            }
        }
    }

    @Override
    void merge(Slots slots, int slot, Slots later, int at) {
        if (yieldsTo(slots, slot, later, at)) {
            slots.copyValue(slot, later, at);
            slots.copyValue(slot + 1, later, at + 1);
            slots.addToCount(slot + 1, later.count(at + 1) - slots.count(slot + 1));
        }
    }

    @Override
    void result(Slots slots, int slot, Vector out, int row) {
        super.result(slots, slot + 1, out, row);
    }
}
