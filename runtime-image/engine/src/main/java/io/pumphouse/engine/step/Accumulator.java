package io.pumphouse.engine.step;

import io.pumphouse.engine.expression.ExactType;
import io.pumphouse.engine.expression.Ordering;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.util.List;

/** One aggregate's work on its slot of a group. The slot's count is of the rows that were added. */
abstract class Accumulator {
    /** Fails a row that cannot be added. It is called for every aggregate before any of them adds the row. */
    void check(Groups groups, int slot, Vector argument, int row) {}

    void add(Groups groups, int slot, Vector argument, int row) {}

    void result(Groups groups, int slot, Vector out, int row) {
        if (groups.counts[slot] == 0) {
            out.setNull(row);
        } else {
            value(groups, slot, out, row);
        }
    }

    /** The result of one or more rows. */
    void value(Groups groups, int slot, Vector out, int row) {
        Cell.load(groups, slot, out, row);
    }

    static Accumulator of(Aggregate aggregate, List<Column> input) {
        Integer place = aggregate.argument();
        SqlType argument = place == null ? SqlType.BIGINT : input.get(place).type();
        boolean average = aggregate.kind() == Aggregate.Kind.AVG;
        return switch (aggregate.kind()) {
            case COUNT -> new Count();
            case SUM, AVG ->
                argument.kind().isFloating()
                        ? new FloatingSum(average)
                        : new ExactSum(argument, aggregate.type(), average);
            case MIN -> new Extreme(argument, -1);
            case MAX -> new Extreme(argument, 1);
        };
    }

    private static final class Count extends Accumulator {
        @Override
        void result(Groups groups, int slot, Vector out, int row) {
            ((LongVector) out).set(row, groups.counts[slot]);
        }
    }

    private static final class FloatingSum extends Accumulator {
        private final boolean average;

        FloatingSum(boolean average) {
            this.average = average;
        }

        @Override
        void check(Groups groups, int slot, Vector argument, int row) {
            double sum = sum(groups, slot);
            double value = ((DoubleVector) argument).values[row];
            if (Double.isInfinite(sum + value) && Double.isFinite(sum) && Double.isFinite(value)) {
                throw ExactType.outOfRange(SqlType.DOUBLE);
            }
        }

        @Override
        void add(Groups groups, int slot, Vector argument, int row) {
            groups.values[slot] = Double.doubleToRawLongBits(sum(groups, slot) + ((DoubleVector) argument).values[row]);
        }

        @Override
        void value(Groups groups, int slot, Vector out, int row) {
            ((DoubleVector) out)
                    .set(row, average ? sum(groups, slot) / (double) groups.counts[slot] : sum(groups, slot));
        }

        private static double sum(Groups groups, int slot) {
            return Double.longBitsToDouble(groups.values[slot]);
        }
    }

    private static final class Extreme extends Accumulator {
        private final Ordering ordering;
        private final Vector best;
        private final int sign;

        Extreme(SqlType type, int sign) {
            this.sign = sign;
            ordering = Ordering.of(List.of(type));
            best = Vector.of(type);
            best.reserve(1);
        }

        @Override
        void add(Groups groups, int slot, Vector argument, int row) {
            if (groups.counts[slot] > 0) {
                Cell.load(groups, slot, best, 0);
                if (sign * ordering.compare(argument, row, best, 0) <= 0) {
                    return;
                }
            }
            Cell.store(groups, slot, argument, row);
        }
    }
}
