package io.pumphouse.engine.step.aggregate;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** The DISTINCT forms of COUNT, SUM, AVG, variance and standard deviation. */
final class DistinctValues extends Collecting<Bag> {
    private static final List<Double> NOT_FINITE =
            List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    private final Aggregate.Kind kind;
    private final SqlType type;

    DistinctValues(Aggregate call, SqlType argument) {
        super(call, Bag.class, Bag::new);
        kind = call.kind();
        type = argument;
    }

    @Override
    void add(Slots slots, int slot, Vector[] columns, int row) {
        Cell value = Cell.comparable(columns[argument], row);
        Bag bag = held(slots, slot);
        long before = bag.heapBytes();
        bag.add(value.bits(), value.bytes(), 1);
        slots.extraGrew(bag.heapBytes() - before);
    }

    @Override
    void merge(Slots slots, int slot, Slots later, int at) {
        change(slots, slot, bag -> bag.addAll(held(later, at), 1));
    }

    @Override
    void retract(Slots slots, int slot, Slots earliest, int at) {
        change(slots, slot, bag -> bag.addAll(held(earliest, at), -1));
    }

    @Override
    void result(Slots slots, int slot, Vector out, int row) {
        if (kind == Aggregate.Kind.COUNT) {
            ((LongVector) out).set(row, held(slots, slot).size());
        } else {
            super.result(slots, slot, out, row);
        }
    }

    @Override
    void value(Slots slots, int slot, Vector out, int row) {
        Bag bag = held(slots, slot);
        Bag.Totals totals = bag.totals(type);
        long count = bag.size();
        double notFinite = notFiniteSum(bag);
        if (kind != Aggregate.Kind.SUM && kind != Aggregate.Kind.AVG) {
            BigDecimal size = BigDecimal.valueOf(count);
            BigDecimal squares =
                    totals.squares.multiply(size).subtract(totals.sum.pow(2)).divide(size, MathContext.DECIMAL128);
            Spread.store(kind, notFinite == 0 ? squares.doubleValue() : Double.NaN, count, out, row);
        } else if (notFinite == 0) {
            ExactSum.storeQuotient(totals.sum, kind == Aggregate.Kind.AVG ? count : 1, out, row);
        } else {
            ((DoubleVector) out).set(row, notFinite);
        }
    }

    private double notFiniteSum(Bag bag) {
        double sum = 0;
        for (double value : NOT_FINITE) {
            sum += type.kind().isFloating() && bag.contains(Cell.of(value)) ? value : 0;
        }
        return sum;
    }
}
