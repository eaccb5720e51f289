package io.pumphouse.engine.step;

import io.pumphouse.engine.expression.Digits;
import io.pumphouse.engine.expression.ExactType;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** SUM and AVG of integers and DECIMALs. A sum that outgrows a long is kept as bytes, with TOO_MANY in the long. */
final class ExactSum extends Accumulator {
    private final int scale;
    private final boolean average;
    private final ExactType result;
    private final Vector trial;

    ExactSum(SqlType argument, SqlType type, boolean average) {
        this.average = average;
        scale = argument.scale();
        result = new ExactType(type);
        trial = Vector.of(type);
        trial.reserve(1);
    }

    @Override
    void check(Groups groups, int slot, Vector argument, int row) {
        if (!average && Digits.plus(groups.values[slot], Digits.of(argument, row)) == Digits.TOO_MANY) {
            result.store(sum(groups, slot).add(Digits.exactly(argument, row)), trial, 0);
        }
    }

    @Override
    void add(Groups groups, int slot, Vector argument, int row) {
        long digits = Digits.plus(groups.values[slot], Digits.of(argument, row));
        if (digits == Digits.TOO_MANY) {
            groups.setBytes(
                    slot,
                    sum(groups, slot)
                            .add(Digits.exactly(argument, row))
                            .unscaledValue()
                            .toByteArray());
        }
        groups.values[slot] = digits;
    }

    @Override
    void value(Groups groups, int slot, Vector out, int row) {
        long digits = groups.values[slot];
        long divisor = average ? groups.counts[slot] : 1;
        if (out instanceof DoubleVector doubles) {
            doubles.set(
                    row,
                    digits == Digits.TOO_MANY
                            ? sum(groups, slot)
                                    .divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128)
                                    .doubleValue()
                            : (double) digits / (double) divisor);
        } else if (!result.store(Digits.over(Digits.shift(digits, out.type.scale() - scale), divisor), out, row)) {
            result.store(
                    sum(groups, slot).divide(BigDecimal.valueOf(divisor), out.type.scale(), RoundingMode.HALF_UP),
                    out,
                    row);
        }
    }

    private BigDecimal sum(Groups groups, int slot) {
        byte[] large = groups.bytes(slot);
        return large == null
                ? BigDecimal.valueOf(groups.values[slot], scale)
                : new BigDecimal(new BigInteger(large), scale);
    }
}
