package io.pumphouse.engine.expression;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.DoubleStream;

/** The operators on REAL and DOUBLE. Infinity and NaN pass through, but finite operands never make them. */
public final class FloatingArithmetic {
    private static final int MOST_PLACES = 400;

    /** Those that a double holds exactly. */
    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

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

    public double round(double value, long places) {
        return toPlaces(value, places, RoundingMode.HALF_UP);
    }

    public double truncate(double value, long places) {
        return toPlaces(value, places, RoundingMode.DOWN);
    }

    /** Rounds the number as it prints, so 1.005 gives 1.01. One that is far from where the result changes need not be printed. */
    private double toPlaces(double value, long places, RoundingMode mode) {
        if (!Double.isFinite(value)) {
            return value;
        }
        if (type.kind() == TypeKind.DOUBLE && places >= 0 && places < POWERS_OF_TEN.length) {
            double factor = POWERS_OF_TEN[(int) places];
            double scaled = Math.abs(value) * factor + (mode == RoundingMode.HALF_UP ? 0.5 : 0);
            if (scaled < 1e12 && Math.abs(scaled - Math.rint(scaled)) > 0.001) {
                return Math.copySign(Math.floor(scaled) / factor, value) + 0.0;
            }
        }
        BigDecimal printed =
                new BigDecimal(type.kind() == TypeKind.REAL ? Float.toString((float) value) : Double.toString(value));
        int kept = (int) Math.max(-MOST_PLACES, Math.min(places, printed.scale()));
        return fit(printed.setScale(kept, mode).doubleValue(), value, 0);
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
