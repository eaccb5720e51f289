package io.pumphouse.engine.expression;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.util.stream.LongStream;

/** Arithmetic on the unscaled digits of exact numbers, for as long as they fit a long. */
public final class Digits {
    /** Stands for digits that do not fit, and passes through every operation. The caller then turns to BigDecimal. */
    public static final long TOO_MANY = Long.MIN_VALUE;

    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10)
            .limit(SqlType.MAX_LONG_DIGITS + 1)
            .toArray();

    private Digits() {}

    public static long of(Vector vector, int row) {
        if (vector instanceof WideDecimalVector wide) {
            return wide.large[row] == null ? wide.values[row] : TOO_MANY;
        }
        return ((LongVector) vector).values[row];
    }

    public static BigDecimal exactly(Vector vector, int row) {
        return vector instanceof WideDecimalVector wide
                ? wide.get(row)
                : BigDecimal.valueOf(((LongVector) vector).values[row], vector.type.scale());
    }

    static long powerOfTen(int exponent) {
        return exponent < POWERS_OF_TEN.length ? POWERS_OF_TEN[exponent] : TOO_MANY;
    }

    public static long plus(long left, long right) {
        long sum = left + right;
        return left == TOO_MANY || right == TOO_MANY || ((left ^ sum) & (right ^ sum)) < 0 ? TOO_MANY : sum;
    }

    static long times(long left, long right) {
        long product = left * right;
        return left == TOO_MANY || right == TOO_MANY || Math.multiplyHigh(left, right) != product >> 63
                ? TOO_MANY
                : product;
    }

    /** Rounds half away from zero. */
    public static long over(long dividend, long divisor) {
        if (dividend == TOO_MANY || divisor == TOO_MANY) {
            return TOO_MANY;
        }
        long quotient = dividend / divisor;
        long rest = Math.abs(dividend % divisor);
        return rest < Math.abs(divisor) - rest ? quotient : quotient + ((dividend ^ divisor) < 0 ? -1 : 1);
    }

    /** Multiplies by a power of ten, which may be negative. */
    public static long shift(long digits, int places) {
        if (places == 0) {
            return digits;
        }
        return places > 0 ? times(digits, powerOfTen(places)) : over(digits, powerOfTen(-places));
    }
}
