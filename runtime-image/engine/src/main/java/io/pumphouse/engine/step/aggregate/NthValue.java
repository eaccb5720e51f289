package io.pumphouse.engine.step.aggregate;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.spi.batch.Vector;
import java.util.List;

/** NTH_VALUE, of which LAG is made. It keeps only the values that could still become the nth. */
final class NthValue extends Sequencing {
    private final int n;
    private final boolean fromLast;
    private final boolean rowsLeave;

    NthValue(Aggregate call, boolean rowsLeave) {
        super(call);
        this.rowsLeave = rowsLeave;
        n = Integer.parseInt(requireNonNull(call.constant()));
        fromLast = call.kind() == Aggregate.Kind.NTH_FROM_LAST;
    }

    @Override
    void append(Sequence sequence, Sequence.Item item) {
        if (fromLast || rowsLeave || sequence.size() < n) {
            sequence.add(item);
        }
        if (fromLast) {
            sequence.keepLast(n);
        }
    }

    @Override
    void value(Slots slots, int slot, Vector out, int row) {
        List<Sequence.Item> items = held(slots, slot).items();
        Cell.set(
                out,
                row,
                items.size() < n ? null : items.get(fromLast ? 0 : n - 1).value());
    }
}
