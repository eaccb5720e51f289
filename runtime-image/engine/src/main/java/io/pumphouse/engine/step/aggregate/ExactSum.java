package io.pumphouse.engine.step.aggregate;

import io.pumphouse.engine.expression.Digits;
import io.pumphouse.engine.expression.ExactType;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** SUM and AVG of integers and DECIMALs. A sum that outgrows a long is kept as a cell, with TOO_MANY in the long. */
final class ExactSum extends Accumulator {
    private final int scale;
    private final boolean average;
    private final ExactType result;
    private final Vector trial;

    ExactSum(Aggregate call, SqlType argument) {
        super(call);
        average = call.kind() == Aggregate.Kind.AVG;
        scale = argument.scale();
        result = new ExactType(call.type());
        trial = Vector.of(call.type());
        trial.reserve(1);
    }

    @Override
    void check(Slots slots, int slot, Vector[] columns, int row) {
        if (!average && Digits.plus(slots.value(slot), Digits.of(columns[argument], row)) == Digits.TOO_MANY) {
            result.store(sum(slots, slot).add(Digits.exactly(columns[argument], row)), trial, 0);
        }
    }

    @Override
    void add(Slots slots, int slot, Vector[] columns, int row) {
        long digits = Digits.plus(slots.value(slot), Digits.of(columns[argument], row));
        if (digits == Digits.TOO_MANY) {
            addExactly(slots, slot, Digits.exactly(columns[argument], row));
        }
        slots.setValue(slot, digits);
    }

    @Override
    void merge(Slots slots, int slot, Slots later, int at) {
        long digits = Digits.plus(slots.value(slot), later.value(at));
        if (digits == Digits.TOO_MANY) {
            addExactly(slots, slot, sum(later, at));
        }
        slots.setValue(slot, digits);
    }

    private void addExactly(Slots slots, int slot, BigDecimal more) {
        slots.setExtra(slot, Cell.of(sum(slots, slot).add(more).unscaledValue().toByteArray()));
    }

    @Override
    void value(Slots slots, int slot, Vector out, int row) {
        long digits = slots.value(slot);
        long divisor = average ? slots.count(slot) : 1;
        if (out instanceof DoubleVector doubles && digits != Digits.TOO_MANY) {
            doubles.set(row, (double) digits / (double) divisor);
        } else if (!result.store(Digits.over(Digits.shift(digits, out.type.scale() - scale), divisor), out, row)) {
            storeQuotient(sum(slots, slot), divisor, out, row);
        }
    }

    static void storeQuotient(BigDecimal sum, long divisor, Vector out, int row) {
        if (out instanceof DoubleVector doubles) {
            doubles.set(
                    row,
                    sum.divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128)
                            .doubleValue());
        } else {
            new ExactType(out.type)
                    .store(sum.divide(BigDecimal.valueOf(divisor), out.type.scale(), RoundingMode.HALF_UP), out, row);
        }
    }

    private BigDecimal sum(Slots slots, int slot) {
        return slots.extra(slot) instanceof Cell large
                ? large.decimal(scale)
                : BigDecimal.valueOf(slots.value(slot), scale);
    }
}
