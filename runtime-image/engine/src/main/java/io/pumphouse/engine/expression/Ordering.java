package io.pumphouse.engine.expression;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.Words;
import java.util.List;

/** The ways in which two scalars that are not NULL compare. */
public enum Ordering {
    LONGS {
        @Override
        public int compare(Vector left, int i, Vector right, int j) {
            return Long.compare(((LongVector) left).values[i], ((LongVector) right).values[j]);
        }
    },
    DECIMALS {
        @Override
        public int compare(Vector left, int i, Vector right, int j) {
            int places = right.type.scale() - left.type.scale();
            long first = Digits.shift(Digits.of(left, i), Math.max(places, 0));
            long second = Digits.shift(Digits.of(right, j), Math.max(-places, 0));
            return first == Digits.TOO_MANY || second == Digits.TOO_MANY
                    ? Digits.exactly(left, i).compareTo(Digits.exactly(right, j))
                    : Long.compare(first, second);
        }
    },
    /** The two zeros are equal; NaN equals itself and is above all else. */
    DOUBLES {
        @Override
        public int compare(Vector left, int i, Vector right, int j) {
            return Double.compare(((DoubleVector) left).values[i] + 0.0, ((DoubleVector) right).values[j] + 0.0);
        }
    },
    /** For UTF-8 this is the order of code points. */
    BYTES {
        @Override
        public int compare(Vector left, int i, Vector right, int j) {
            return compareBytes((BytesVector) left, i, (BytesVector) right, j, false);
        }
    },
    WITHOUT_TRAILING_BLANKS {
        @Override
        public int compare(Vector left, int i, Vector right, int j) {
            return compareBytes((BytesVector) left, i, (BytesVector) right, j, true);
        }
    };

    public abstract int compare(Vector left, int i, Vector right, int j);

    /** The one that serves for all of these comparable types. */
    public static Ordering of(List<SqlType> types) {
        SqlType first = types.get(0);
        if (first.kind().isText() || first.kind().isBinary()) {
            return types.stream().anyMatch(type -> type.kind() == TypeKind.CHAR) ? WITHOUT_TRAILING_BLANKS : BYTES;
        }
        if (first.kind().isFloating()) {
            return DOUBLES;
        }
        return types.stream().anyMatch(type -> type.isWideDecimal() || type.scale() != first.scale())
                ? DECIMALS
                : LONGS;
    }

    private static int compareBytes(BytesVector left, int i, BytesVector right, int j, boolean trim) {
        return Words.compare(
                left.arrays[i],
                left.starts[i],
                length(left, i, trim),
                right.arrays[j],
                right.starts[j],
                length(right, j, trim));
    }

    private static int length(BytesVector vector, int row, boolean trim) {
        int length = vector.lengths[row];
        while (trim && length > 0 && vector.arrays[row][vector.starts[row] + length - 1] == ' ') {
            length--;
        }
        return length;
    }
}
