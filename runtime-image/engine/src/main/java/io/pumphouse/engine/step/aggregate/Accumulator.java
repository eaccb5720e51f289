package io.pumphouse.engine.step.aggregate;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.step.Scalars;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.util.List;
import java.util.Objects;

/**
 * One aggregate's work on its slots. The count of its first slot is of the rows that it holds; {@link Aggregates} changes
 * that after each call here.
 */
abstract class Accumulator {
    private static final int NONE = -1;

    final int argument;
    final int by;
    private final int filter;
    private final int notNull;

    Accumulator(Aggregate call) {
        argument = Objects.requireNonNullElse(call.argument(), NONE);
        by = Objects.requireNonNullElse(call.by(), NONE);
        filter = Objects.requireNonNullElse(call.filter(), NONE);
        notNull = call.keepsNulls() ? NONE : argument;
    }

    /** @param rowsLeave whether rows will be taken out again */
    static Accumulator of(Aggregate call, List<Column> input, boolean rowsLeave) {
        Integer place = call.argument();
        SqlType argument = place == null ? SqlType.BIGINT : input.get(place).type();
        boolean listed = call.kind() == Aggregate.Kind.LISTAGG || call.kind() == Aggregate.Kind.ARRAY_AGG;
        if (call.distinct() && !listed) {
            return new DistinctValues(call, argument);
        }
        return switch (call.kind()) {
            case COUNT -> new Count(call);
            case SUM, AVG -> argument.kind().isFloating() ? new FloatingSum(call) : new ExactSum(call, argument);
            case MIN, MAX -> new Extreme(call, argument);
            case MIN_BY, MAX_BY ->
                new ExtremeBy(call, input.get(requireNonNull(call.by())).type());
            case VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP -> new Spread(call);
            case EXP_AVG -> new DecayingMean(call);
            case NTH_FROM_FIRST, NTH_FROM_LAST -> new NthValue(call, rowsLeave);
            case LISTAGG, ARRAY_AGG -> new Listing(call);
            case APPROX_COUNT_DISTINCT -> new ApproximateCount(call);
        };
    }

    /** How many slots it needs. */
    int width() {
        return 1;
    }

    final boolean takes(Vector[] columns, int row) {
        return (filter == NONE || Scalars.isTrue(columns[filter], row))
                && (notNull == NONE || !columns[notNull].nulls[row])
                && (by == NONE || !columns[by].nulls[row]);
    }

    /** Fails a row that cannot be added. It is called for every aggregate before any of them adds the row. */
    void check(Slots slots, int slot, Vector[] columns, int row) {}

    abstract void add(Slots slots, int slot, Vector[] columns, int row);

    /** Adds the rows of another state, which has some, as if they had come after its own. The other is left as it is. */
    abstract void merge(Slots slots, int slot, Slots later, int at);

    void result(Slots slots, int slot, Vector out, int row) {
        if (slots.count(slot) == 0) {
            out.setNull(row);
        } else {
            value(slots, slot, out, row);
        }
    }

    /** The result of one or more rows. */
    void value(Slots slots, int slot, Vector out, int row) {
        slots.load(slot, out, row);
    }

    private static final class Count extends Accumulator {
        Count(Aggregate call) {
            super(call);
        }

        @Override
        void add(Slots slots, int slot, Vector[] columns, int row) {}

        @Override
        void merge(Slots slots, int slot, Slots later, int at) {}

        @Override
        void result(Slots slots, int slot, Vector out, int row) {
            ((LongVector) out).set(row, slots.count(slot));
        }
    }
}
