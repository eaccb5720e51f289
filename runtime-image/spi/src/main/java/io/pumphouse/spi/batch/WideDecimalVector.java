package io.pumphouse.spi.batch;

import io.pumphouse.model.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** DECIMALs of over 18 digits. Most of their values still fit a long, and only the rest are objects. */
public final class WideDecimalVector extends Vector {
    public long[] values = new long[0];

    /** Not null exactly where the digits do not fit {@link #values}. */
    public @Nullable BigInteger[] large = new BigInteger[0];

    WideDecimalVector(SqlType type) {
        super(type);
    }

    public void set(int row, long unscaled) {
        values[row] = unscaled;
        large[row] = null;
        nulls[row] = false;
    }

    public void set(int row, BigInteger unscaled) {
        set(row, unscaled.longValue());
        if (unscaled.bitLength() >= Long.SIZE) {
            large[row] = unscaled;
        }
    }

    public BigDecimal get(int row) {
        BigInteger digits = large[row];
        return digits == null ? BigDecimal.valueOf(values[row], type.scale()) : new BigDecimal(digits, type.scale());
    }

    @Override
    void grow(int capacity) {
        values = Arrays.copyOf(values, capacity);
        large = Arrays.copyOf(large, capacity);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        values[row] = ((WideDecimalVector) source).values[sourceRow];
        large[row] = ((WideDecimalVector) source).large[sourceRow];
    }
}
