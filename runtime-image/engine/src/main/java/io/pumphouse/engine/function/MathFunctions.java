package io.pumphouse.engine.function;

import io.pumphouse.spi.BadValueException;

/** Functions of floating-point numbers. StrictMath gives the same digits on every machine. */
public final class MathFunctions {
    private MathFunctions() {}

    @SqlFunction(names = "POWER", description = "The first number raised to the second.")
    public static double power(double base, double exponent) {
        return finite(StrictMath.pow(base, exponent));
    }

    @SqlFunction(names = "SQRT", description = "The square root.")
    public static double squareRoot(double value) {
        return finite(Math.sqrt(value));
    }

    @SqlFunction(names = "LN", description = "The natural logarithm.")
    public static double naturalLogarithm(double value) {
        return finite(StrictMath.log(value));
    }

    @SqlFunction(names = "LOG10", description = "The logarithm to base 10.")
    public static double decimalLogarithm(double value) {
        return finite(StrictMath.log10(value));
    }

    @SqlFunction(names = "EXP", description = "e raised to the number.")
    public static double exponential(double value) {
        return finite(StrictMath.exp(value));
    }

    private static double finite(double result) {
        if (!Double.isFinite(result)) {
            throw new BadValueException("the result is not a finite number");
        }
        return result;
    }
}
