package io.pumphouse.engine.function;

import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.SqlFunction;

/** Functions of floating-point numbers. StrictMath gives the same digits on every machine. */
public final class MathFunctions {
    private MathFunctions() {}

    @SqlFunction(
            names = {"POWER", "POW"},
            description = "The base raised to the exponent.",
            example = "POWER(2, 10) => 1024.0")
    public static double power(double base, double exponent) {
        return finite(StrictMath.pow(base, exponent));
    }

    @SqlFunction(names = "SQRT", description = "The square root.", example = "SQRT(6.25) => 2.5")
    public static double squareRoot(double x) {
        return finite(Math.sqrt(x));
    }

    @SqlFunction(names = "CBRT", description = "The cube root.", example = "CBRT(-27) => -3.0")
    public static double cubeRoot(double x) {
        return finite(StrictMath.cbrt(x));
    }

    @SqlFunction(
            names = {"LN", "LOG"},
            description = "The natural logarithm.",
            example = "ROUND(LN(10), 4) => 2.3026")
    public static double naturalLogarithm(double x) {
        return finite(StrictMath.log(x));
    }

    @SqlFunction(names = "LOG", description = "The logarithm to a base.", example = "LOG(10, 1000) => 3.0")
    public static double logarithm(double base, double x) {
        double quotient = finite(naturalLogarithm(x) / naturalLogarithm(base));
        double whole = Math.rint(quotient);
        // A quotient of two rounded logarithms can just miss an exact power.
        return Math.abs(quotient - whole) < 1e-9 && StrictMath.pow(base, whole) == x ? whole + 0.0 : quotient;
    }

    @SqlFunction(names = "LOG2", description = "The logarithm to base 2.", example = "LOG2(0.125) => -3.0")
    public static double binaryLogarithm(double x) {
        return logarithm(2, x);
    }

    @SqlFunction(names = "LOG10", description = "The logarithm to base 10.", example = "LOG10(100) => 2.0")
    public static double decimalLogarithm(double x) {
        return finite(StrictMath.log10(x));
    }

    @SqlFunction(names = "EXP", description = "e raised to the number.", example = "ROUND(EXP(1), 4) => 2.7183")
    public static double exponential(double x) {
        return finite(StrictMath.exp(x));
    }

    @SqlFunction(names = "SIGN", description = "-1, 0 or 1.", example = "SIGN(-0.2) => -1")
    public static int sign(double x) {
        return (int) finite(Math.signum(x));
    }

    @SqlFunction(names = "PI", description = "Half a turn, in radians.", example = "ROUND(PI(), 5) => 3.14159")
    public static double pi() {
        return Math.PI;
    }

    @SqlFunction(names = "DEGREES", description = "An angle in degrees.", example = "DEGREES(PI() / 2) => 90.0")
    public static double degrees(double radians) {
        return finite(Math.toDegrees(radians));
    }

    @SqlFunction(names = "RADIANS", description = "An angle in radians.", example = "ROUND(RADIANS(180), 4) => 3.1416")
    public static double radians(double degrees) {
        return finite(Math.toRadians(degrees));
    }

    @SqlFunction(names = "SIN", description = "The sine.", example = "ROUND(SIN(PI() / 6), 9) => 0.5")
    public static double sine(double radians) {
        return finite(StrictMath.sin(radians));
    }

    @SqlFunction(names = "COS", description = "The cosine.", example = "ROUND(COS(PI() / 3), 9) => 0.5")
    public static double cosine(double radians) {
        return finite(StrictMath.cos(radians));
    }

    @SqlFunction(names = "TAN", description = "The tangent.", example = "ROUND(TAN(1), 4) => 1.5574")
    public static double tangent(double radians) {
        return finite(StrictMath.tan(radians));
    }

    @SqlFunction(names = "COT", description = "The cotangent.", example = "ROUND(COT(1), 4) => 0.6421")
    public static double cotangent(double radians) {
        return finite(1 / StrictMath.tan(radians));
    }

    @SqlFunction(names = "ASIN", description = "The angle with this sine.", example = "DEGREES(ASIN(1)) => 90.0")
    public static double arcSine(double x) {
        return finite(StrictMath.asin(x));
    }

    @SqlFunction(names = "ACOS", description = "The angle with this cosine.", example = "DEGREES(ACOS(-1)) => 180.0")
    public static double arcCosine(double x) {
        return finite(StrictMath.acos(x));
    }

    @SqlFunction(names = "ATAN", description = "The angle with this tangent.", example = "DEGREES(ATAN(1)) => 45.0")
    public static double arcTangent(double x) {
        return finite(StrictMath.atan(x));
    }

    @SqlFunction(
            names = "ATAN2",
            description = "The angle of the point (x, y).",
            example = "DEGREES(ATAN2(1, -1)) => 135.0")
    public static double angle(double y, double x) {
        return finite(StrictMath.atan2(y, x));
    }

    @SqlFunction(names = "SINH", description = "The hyperbolic sine.", example = "ROUND(SINH(1), 4) => 1.1752")
    public static double hyperbolicSine(double x) {
        return finite(StrictMath.sinh(x));
    }

    @SqlFunction(names = "COSH", description = "The hyperbolic cosine.", example = "ROUND(COSH(1), 4) => 1.5431")
    public static double hyperbolicCosine(double x) {
        return finite(StrictMath.cosh(x));
    }

    @SqlFunction(names = "TANH", description = "The hyperbolic tangent.", example = "ROUND(TANH(1), 4) => 0.7616")
    public static double hyperbolicTangent(double x) {
        return finite(StrictMath.tanh(x));
    }

    @SqlFunction(names = "BITAND", description = "The bits that both have.", example = "BITAND(12, 10) => 8")
    public static long bitAnd(long a, long b) {
        return a & b;
    }

    @SqlFunction(names = "BITOR", description = "The bits that either has.", example = "BITOR(12, 10) => 14")
    public static long bitOr(long a, long b) {
        return a | b;
    }

    @SqlFunction(names = "BITXOR", description = "The bits that just one has.", example = "BITXOR(12, 10) => 6")
    public static long bitXor(long a, long b) {
        return a ^ b;
    }

    private static double finite(double result) {
        if (!Double.isFinite(result)) {
            throw new BadValueException("the result is not a finite number");
        }
        return result;
    }
}
