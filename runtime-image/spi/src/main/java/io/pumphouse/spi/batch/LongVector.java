package io.pumphouse.spi.batch;

import io.pumphouse.model.type.SqlType;
import java.util.Arrays;

/** Booleans, integers, DECIMALs of up to 18 digits, and times. */
public final class LongVector extends Vector {
    public long[] values = new long[0];

    LongVector(SqlType type) {
        super(type);
    }

    public void set(int row, long value) {
        values[row] = value;
        nulls[row] = false;
    }

    @Override
    void grow(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        values[row] = ((LongVector) source).values[sourceRow];
    }
}
