package io.pumphouse.engine.step.aggregate;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.ByteOutput;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Values, and how often each occurs. */
final class Bag extends Tally implements Extra {
    /** Worked out when first asked for, and kept up from then on. */
    private @Nullable Totals totals;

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

    boolean contains(Cell value) {
        return contains(value.bits(), value.bytes());
    }

    @Override
    void add(long bits, byte @Nullable [] bytes, long times) {
        int before = size();
        super.add(bits, bytes, times);
        if (totals != null && size() != before) {
            totals.change(new Cell(bits, bytes), size() > before);
        }
    }

    /** @param sign -1 to take them out */
    void addAll(Bag other, int sign) {
        for (int i = 0; i < other.size(); i++) {
            add(other.bits(i), other.bytes(i), sign * other.times(i));
        }
    }

    Totals totals(SqlType type) {
        if (totals == null) {
            totals = new Totals(type);
            for (int i = 0; i < size(); i++) {
                totals.change(value(i), true);
            }
        }
        return totals;
    }

    @Override
    public void write(ByteOutput out) {
        out.write(BAG);
        Varints.write(size(), out);
        for (int i = 0; i < size(); i++) {
            value(i).write(out);
            Varints.write(times(i), out);
        }
    }

    static Bag read(ByteBuffer in) {
        Bag bag = new Bag();
        for (long left = Varints.read(in); left > 0; left--) {
            Cell value = (Cell) requireNonNull(Extra.read(in));
            bag.add(value.bits(), value.bytes(), Varints.read(in));
        }
        return bag;
    }
}
