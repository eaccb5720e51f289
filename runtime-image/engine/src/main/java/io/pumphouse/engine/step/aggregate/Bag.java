package io.pumphouse.engine.step.aggregate;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.ByteOutput;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values, and how often each occurs. */
final class Bag implements Extra {
    private static final int ENTRY_BYTES = 64;

    final Map<Cell, Long> counts = new HashMap<>(2);
    /** Worked out when first asked for, and kept up from then on. */
    private @Nullable Totals totals;

    private long heapBytes = 100;

    /** The exact sums of the distinct values and of their squares, save for NaN and the infinities. */
    static final class Totals {
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal squares = BigDecimal.ZERO;
        private final SqlType type;

        Totals(SqlType type) {
            this.type = type;
        }

        void change(Cell value, boolean added) {
            double real = Double.longBitsToDouble(value.bits());
            if (type.kind().isFloating() && !Double.isFinite(real)) {
                return;
            }
            BigDecimal number = type.kind().isFloating() ? new BigDecimal(real) : value.decimal(type.scale());
            BigDecimal signed = added ? number : number.negate();
            sum = sum.add(signed);
            squares = squares.add(signed.multiply(number));
        }
    }

    /** @param times negative to take some out */
    void add(Cell value, long times) {
        Long now = counts.merge(value, times, (old, more) -> old + more == 0 ? null : old + more);
        boolean added = now != null && now == times;
        if (added || now == null) {
            heapBytes += (added ? 1 : -1) * (ENTRY_BYTES + value.heapBytes());
            if (totals != null) {
                totals.change(value, added);
            }
        }
    }

    Totals totals(SqlType type) {
        if (totals == null) {
            totals = new Totals(type);
            for (Cell value : counts.keySet()) {
                totals.change(value, true);
            }
        }
        return totals;
    }

    @Override
    public long heapBytes() {
        return heapBytes;
    }

    @Override
    public void write(ByteOutput out) {
        out.write(BAG);
        Varints.write(counts.size(), out);
        counts.forEach((value, times) -> {
            value.write(out);
            Varints.write(times, out);
        });
    }

    static Bag read(ByteBuffer in) {
        Bag bag = new Bag();
        for (long left = Varints.read(in); left > 0; left--) {
            bag.add((Cell) requireNonNull(Extra.read(in)), Varints.read(in));
        }
        return bag;
    }
}
