package io.pumphouse.engine.step.aggregate;

import io.pumphouse.engine.step.Scalars;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A run of slots, in which accumulators keep their state. A slot is a count, a long, and perhaps an {@link Extra}. */
public class Slots {
    private static final Extra[] NO_EXTRAS = new Extra[0];

    /** Each slot's count, then its value. */
    private long[] numbers;

    private @Nullable Extra[] extras = NO_EXTRAS;
    private long extraBytes;

    public Slots(int capacity) {
        numbers = new long[2 * capacity];
    }

    final long count(int slot) {
        return numbers[2 * slot];
    }

    final void addToCount(int slot, long more) {
        numbers[2 * slot] += more;
    }

    public final long value(int slot) {
        return numbers[2 * slot + 1];
    }

    public final void setValue(int slot, long value) {
        numbers[2 * slot + 1] = value;
    }

    final double real(int slot) {
        return Double.longBitsToDouble(value(slot));
    }

    final void setReal(int slot, double value) {
        setValue(slot, Double.doubleToRawLongBits(value));
    }

    final @Nullable Extra extra(int slot) {
        return slot < extras.length ? extras[slot] : null;
    }

    final void setExtra(int slot, @Nullable Extra extra) {
        if (slot >= extras.length) {
            if (extra == null) {
                return;
            }
            extras = Arrays.copyOf(extras, numbers.length / 2);
        }
        Extra old = extras[slot];
        extraBytes += (extra == null ? 0 : extra.heapBytes()) - (old == null ? 0 : old.heapBytes());
        extras[slot] = extra;
    }

    /** Accounts for an extra that was changed in place. */
    final void extraGrew(long bytes) {
        extraBytes += bytes;
    }

    /** Keeps a value that is not NULL. */
    final void store(int slot, Vector vector, int row) {
        if (vector instanceof LongVector longs) {
            setValue(slot, longs.values[row]);
        } else if (vector instanceof DoubleVector doubles) {
            setReal(slot, doubles.values[row]);
        } else {
            setExtra(slot, Cell.of(vector, row));
        }
    }

    final void load(int slot, Vector vector, int row) {
        if (extra(slot) instanceof Cell cell) {
            Cell.set(vector, row, cell);
        } else {
            Scalars.set(vector, row, value(slot));
        }
    }

    /** Copies what {@link #store} kept. */
    final void copyValue(int slot, Slots source, int at) {
        setValue(slot, source.value(at));
        setExtra(slot, source.extra(at));
    }

    public final void clear(int first, int count) {
        for (int slot = first; slot < first + count; slot++) {
            numbers[2 * slot] = 0;
            setValue(slot, 0);
            setExtra(slot, null);
        }
    }

    /** Moves slots to a lower place, over ones that are clear, and clears those left behind. */
    protected final void moveDown(int from, int to, int count) {
        System.arraycopy(numbers, 2 * from, numbers, 2 * to, 2 * count);
        Arrays.fill(numbers, 2 * (to + count), 2 * (from + count), 0);
        if (extras.length > 0) {
            System.arraycopy(extras, from, extras, to, count);
            Arrays.fill(extras, to + count, from + count, null);
        }
    }

    /** Slots that are cut off must be clear. */
    protected final void resize(int capacity) {
        numbers = Arrays.copyOf(numbers, Math.multiplyExact(2, capacity));
        if (extras.length > 0) {
            extras = Arrays.copyOf(extras, capacity);
        }
    }

    public final void write(int first, int count, ByteOutput out) {
        for (int slot = first; slot < first + count; slot++) {
            Varints.write(count(slot), out);
            Varints.write(value(slot), out);
            Extra.writeOrNone(extra(slot), out);
        }
    }

    public final void read(int first, int count, ByteBuffer in) {
        for (int slot = first; slot < first + count; slot++) {
            numbers[2 * slot] = Varints.read(in);
            setValue(slot, Varints.read(in));
            setExtra(slot, Extra.read(in));
        }
    }

    public long heapBytes() {
        return 64 + 8L * numbers.length + 4L * extras.length + extraBytes;
    }
}
