package io.pumphouse.engine.expression;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;

/** The operators on REAL and DOUBLE. Infinity and NaN pass through, but finite operands never make them. */
public final class FloatingArithmetic {
    private final SqlType type;

    FloatingArithmetic(SqlType type) {
        this.type = type;
    }

    public double add(double left, double right) {
        return fit(left + right, left, right);
    }

    public double subtract(double left, double right) {
        return fit(left - right, left, right);
    }

    public double multiply(double left, double right) {
        return fit(left * right, left, right);
    }

    public double divide(double left, double right) {
        return fit(left / nonZero(right), left, right);
    }

    public double mod(double left, double right) {
        return left % nonZero(right);
    }

    public double negate(double value) {
        return 0 - value;
    }

    public double abs(double value) {
        return Math.abs(value);
    }

    public double floor(double value) {
        return Math.floor(value);
    }

    public double ceil(double value) {
        // Adding zero turns -0.0 into 0.0.
        return Math.ceil(value) + 0.0;
    }

    double fit(double result, double left, double right) {
        double rounded = type.kind() == TypeKind.REAL ? (float) result : result;
        if (Double.isInfinite(rounded) && Double.isFinite(left) && Double.isFinite(right)) {
            throw ExactType.outOfRange(type);
        }
        return rounded;
    }

    private static double nonZero(double divisor) {
        if (divisor == 0) {
            throw ExactArithmetic.divisionByZero();
        }
        return divisor;
    }
}
