package io.pumphouse.spi.batch;

import io.pumphouse.model.type.SqlType;
import java.util.Arrays;

/** REAL and DOUBLE. */
public final class DoubleVector extends Vector {
    public double[] values = new double[0];

    DoubleVector(SqlType type) {
        super(type);
    }

    public void set(int row, double value) {
        values[row] = value;
        nulls[row] = false;
    }

    @Override
    void grow(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        values[row] = ((DoubleVector) source).values[sourceRow];
    }
}
