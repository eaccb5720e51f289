package io.pumphouse.engine.expression;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Stores numbers as an integer, DECIMAL or interval type, rounded half up; one that does not fit fails the row. */
public final class ExactType {
    private final SqlType type;
    private final long max;
    private final long min;

    public ExactType(SqlType type) {
        this.type = type;
        max = switch (type.kind()) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INTEGER -> Integer.MAX_VALUE;
            case DECIMAL -> type.isWideDecimal() ? Long.MAX_VALUE : Digits.powerOfTen(type.precision()) - 1;
            default -> Long.MAX_VALUE;
        };
        min = type.kind().isInteger() ? -max - 1 : -max;
    }

    /** Stores digits of this type's scale; false if they are {@link Digits#TOO_MANY}. */
    public boolean store(long digits, Vector out, int row) {
        if (digits == Digits.TOO_MANY) {
            return false;
        }
        set(digits, out, row);
        return true;
    }

    public void store(BigDecimal value, Vector out, int row) {
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        BigInteger digits = rounded.unscaledValue();
        if (digits.bitLength() < Long.SIZE && !type.isWideDecimal()) {
            set(digits.longValue(), out, row);
        } else if (type.isWideDecimal() && rounded.precision() <= type.precision()) {
            ((WideDecimalVector) out).set(row, digits);
        } else {
            throw outOfRange(type);
        }
    }

    private void set(long digits, Vector out, int row) {
        if (digits < min || digits > max) {
            throw outOfRange(type);
        }
        if (out instanceof WideDecimalVector wide) {
            wide.set(row, digits);
        } else {
            ((LongVector) out).set(row, digits);
        }
    }

    public static BadValueException outOfRange(SqlType type) {
        return new BadValueException("the value is out of range for " + type);
    }
}
