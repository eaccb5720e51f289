package io.pumphouse.engine.step;

import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.math.BigInteger;

/** Moves scalars between vectors and state, which holds one in a long where it fits, and otherwise as bytes. */
public final class Scalars {
    private Scalars() {}

    public static void set(Vector vector, int row, long bits) {
        if (vector instanceof LongVector longs) {
            longs.set(row, bits);
        } else if (vector instanceof DoubleVector doubles) {
            doubles.set(row, Double.longBitsToDouble(bits));
        } else {
            ((WideDecimalVector) vector).set(row, bits);
        }
    }

    public static void set(Vector vector, int row, byte[] array, int start, int length) {
        if (vector instanceof BytesVector strings) {
            strings.set(row, array, start, length);
        } else {
            ((WideDecimalVector) vector).set(row, new BigInteger(array, start, length));
        }
    }

    public static boolean isTrue(Vector booleans, int row) {
        return !booleans.nulls[row] && ((LongVector) booleans).values[row] != 0;
    }
}
