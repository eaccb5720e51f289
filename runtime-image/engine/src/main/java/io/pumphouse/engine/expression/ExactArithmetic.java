package io.pumphouse.engine.expression;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.math.RoundingMode;

/** The operators on integers, DECIMALs and intervals. Each tries longs first, and leaves its result in row 0. */
public final class ExactArithmetic {
    private final int leftScale;
    private final int rightScale;
    private final int commonScale;
    private final int scale;
    private final boolean dropsFraction;
    private final ExactType result;

    ExactArithmetic(SqlType left, SqlType right, SqlType type) {
        leftScale = left.scale();
        rightScale = right.scale();
        commonScale = Math.max(leftScale, rightScale);
        scale = type.scale();
        dropsFraction = type.kind() != TypeKind.DECIMAL;
        result = new ExactType(type);
    }

    public void add(Vector left, int i, Vector right, int j, Vector out) {
        if (!store(Digits.plus(aligned(left, i, leftScale), aligned(right, j, rightScale)), commonScale, out)) {
            result.store(Digits.exactly(left, i).add(Digits.exactly(right, j)), out, 0);
        }
    }

    public void subtract(Vector left, int i, Vector right, int j, Vector out) {
        if (!store(Digits.plus(aligned(left, i, leftScale), -aligned(right, j, rightScale)), commonScale, out)) {
            result.store(Digits.exactly(left, i).subtract(Digits.exactly(right, j)), out, 0);
        }
    }

    public void multiply(Vector left, int i, Vector right, int j, Vector out) {
        if (!store(Digits.times(Digits.of(left, i), Digits.of(right, j)), leftScale + rightScale, out)) {
            result.store(Digits.exactly(left, i).multiply(Digits.exactly(right, j)), out, 0);
        }
    }

    public void divide(Vector left, int i, Vector right, int j, Vector out) {
        int places = scale + rightScale - leftScale;
        long dividend = Digits.shift(Digits.of(left, i), Math.max(places, 0));
        long divisor = Digits.shift(nonZero(Digits.of(right, j)), Math.max(-places, 0));
        if (dividend == Digits.TOO_MANY || divisor == Digits.TOO_MANY) {
            RoundingMode rounding = dropsFraction ? RoundingMode.DOWN : RoundingMode.HALF_UP;
            result.store(Digits.exactly(left, i).divide(Digits.exactly(right, j), scale, rounding), out, 0);
        } else {
            result.store(dropsFraction ? dividend / divisor : Digits.over(dividend, divisor), out, 0);
        }
    }

    public void mod(Vector left, int i, Vector right, int j, Vector out) {
        nonZero(Digits.of(right, j));
        long dividend = aligned(left, i, leftScale);
        long divisor = aligned(right, j, rightScale);
        if (dividend == Digits.TOO_MANY || divisor == Digits.TOO_MANY || !store(dividend % divisor, commonScale, out)) {
            result.store(Digits.exactly(left, i).remainder(Digits.exactly(right, j)), out, 0);
        }
    }

    public void negate(Vector value, int i, Vector out) {
        if (!store(-Digits.of(value, i), leftScale, out)) {
            result.store(Digits.exactly(value, i).negate(), out, 0);
        }
    }

    public void abs(Vector value, int i, Vector out) {
        if (!store(Math.abs(Digits.of(value, i)), leftScale, out)) {
            result.store(Digits.exactly(value, i).abs(), out, 0);
        }
    }

    public void round(Vector value, int i, Vector places, int j, Vector out) {
        toPlaces(value, i, ((LongVector) places).values[j], RoundingMode.HALF_UP, out);
    }

    public void truncate(Vector value, int i, Vector places, int j, Vector out) {
        toPlaces(value, i, ((LongVector) places).values[j], RoundingMode.DOWN, out);
    }

    private void toPlaces(Vector value, int i, long wanted, RoundingMode mode, Vector out) {
        int places = (int) Math.max(-SqlType.MAX_DECIMAL_DIGITS - 1, Math.min(wanted, leftScale));
        long digits = Digits.of(value, i);
        long unit = Digits.powerOfTen(leftScale - places);
        if (digits == Digits.TOO_MANY
                || unit == Digits.TOO_MANY
                || !store(mode == RoundingMode.DOWN ? digits / unit : Digits.over(digits, unit), places, out)) {
            result.store(Digits.exactly(value, i).setScale(places, mode), out, 0);
        }
    }

    public void floor(Vector value, int i, Vector out) {
        toWhole(value, i, RoundingMode.FLOOR, out);
    }

    public void ceil(Vector value, int i, Vector out) {
        toWhole(value, i, RoundingMode.CEILING, out);
    }

    private void toWhole(Vector value, int i, RoundingMode direction, Vector out) {
        long digits = Digits.of(value, i);
        long one = Digits.powerOfTen(leftScale);
        int sign = direction == RoundingMode.FLOOR ? 1 : -1;
        if (digits == Digits.TOO_MANY
                || one == Digits.TOO_MANY
                || !store(sign * Math.floorDiv(sign * digits, one), 0, out)) {
            result.store(Digits.exactly(value, i).setScale(0, direction), out, 0);
        }
    }

    private long aligned(Vector vector, int row, int ownScale) {
        return Digits.shift(Digits.of(vector, row), commonScale - ownScale);
    }

    private boolean store(long digits, int digitsScale, Vector out) {
        return result.store(Digits.shift(digits, scale - digitsScale), out, 0);
    }

    private static long nonZero(long divisor) {
        if (divisor == 0) {
            throw divisionByZero();
        }
        return divisor;
    }

    static BadValueException divisionByZero() {
        return new BadValueException("division by zero");
    }
}
