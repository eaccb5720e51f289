package io.pumphouse.spi.batch;

import io.pumphouse.model.type.SqlType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
    public void copyRun(int row, Vector source, int sourceRow, int count) {
        LongVector from = (LongVector) source;
        System.arraycopy(from.nulls, sourceRow, nulls, row, count);
        System.arraycopy(from.values, sourceRow, values, row, count);
    }

    @Override
    public void gather(Vector[] @Nullable [] sources, int column, int[] sourceRows, int count) {
        for (int row = 0; row < count; row++) {
            Vector[] source = sources[row];
            if (source != null) {
                LongVector from = (LongVector) source[column];
                nulls[row] = from.nulls[sourceRows[row]];
                values[row] = from.values[sourceRows[row]];
            }
        }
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
