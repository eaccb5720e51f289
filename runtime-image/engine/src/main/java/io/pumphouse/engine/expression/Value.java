package io.pumphouse.engine.expression;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;

/**
 * The Java code for an expression's value, which is always some row of some vector.
 *
 * @param isNull computes the value; it must run before the value is read
 */
record Value(SqlType type, String isNull, String vector, String row) {
    /** The vector and the row, as two arguments. */
    String place() {
        return vector + ", " + row;
    }

    /** The long or the double. */
    String primitive() {
        return vector + ".values[" + row + "]";
    }

    /** A statement that copies the value, which is not NULL. */
    String copyTo(String target, String targetRow) {
        Vector sample = Vector.of(type);
        return sample instanceof LongVector || sample instanceof DoubleVector
                ? target + ".set(" + targetRow + ", " + primitive() + ");"
                : target + ".copy(" + targetRow + ", " + place() + ");";
    }

    static String vectorClass(SqlType type) {
        return Vector.of(type).getClass().getName();
    }
}
