package io.pumphouse.engine.step;

import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.math.BigInteger;

/** A scalar as state holds it: in a long where it fits, and otherwise as bytes. */
final class Cell {
    private Cell() {}

    static void set(Vector vector, int row, long bits) {
        if (vector instanceof LongVector longs) {
            longs.set(row, bits);
        } else if (vector instanceof DoubleVector doubles) {
            doubles.set(row, Double.longBitsToDouble(bits));
        } else {
            ((WideDecimalVector) vector).set(row, bits);
        }
    }

    static void set(Vector vector, int row, byte[] array, int start, int length) {
        if (vector instanceof BytesVector strings) {
            strings.set(row, array, start, length);
        } else {
            ((WideDecimalVector) vector).set(row, new BigInteger(array, start, length));
        }
    }

    /** Sets a row from a slot of a table. */
    static void load(Groups groups, int slot, Vector vector, int row) {
        byte[] bytes = groups.bytes(slot);
        if (bytes == null) {
            set(vector, row, groups.values[slot]);
        } else {
            set(vector, row, bytes, 0, bytes.length);
        }
    }

    static void store(Groups groups, int slot, Vector vector, int row) {
        if (vector instanceof LongVector longs) {
            groups.values[slot] = longs.values[row];
        } else if (vector instanceof DoubleVector doubles) {
            groups.values[slot] = Double.doubleToRawLongBits(doubles.values[row]);
        } else if (vector instanceof BytesVector strings) {
            groups.setBytes(slot, strings.bytes(row));
        } else {
            WideDecimalVector decimals = (WideDecimalVector) vector;
            BigInteger large = decimals.large[row];
            groups.values[slot] = decimals.values[row];
            groups.setBytes(slot, large == null ? null : large.toByteArray());
        }
    }
}
