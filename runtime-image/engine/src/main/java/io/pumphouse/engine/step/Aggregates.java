package io.pumphouse.engine.step;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A step's aggregates. A row is added to all of them or to none. */
final class Aggregates {
    private static final int NONE = -1;

    private final Accumulator[] accumulators;
    private final int[] arguments;
    private final int[] filters;
    private final List<Column> results;
    private final Vector noArgument = Vector.of(SqlType.BIGINT);

    Aggregates(List<Aggregate> aggregates, List<Column> input, List<Column> results) {
        this.results = results;
        accumulators = aggregates.stream()
                .map(aggregate -> Accumulator.of(aggregate, input))
                .toArray(Accumulator[]::new);
        arguments = aggregates.stream()
                .mapToInt(aggregate -> Objects.requireNonNullElse(aggregate.argument(), NONE))
                .toArray();
        filters = aggregates.stream()
                .mapToInt(aggregate -> Objects.requireNonNullElse(aggregate.filter(), NONE))
                .toArray();
    }

    /** Adds a row to a group, and returns null; or returns why it cannot be added. */
    @Nullable
    String add(Groups groups, int group, Vector[] columns, int row) {
        int first = groups.firstSlot(group);
        for (int i = 0; i < accumulators.length; i++) {
            try {
                if (arguments[i] != NONE && counts(i, columns, row)) {
                    accumulators[i].check(groups, first + i, columns[arguments[i]], row);
                }
            } catch (BadValueException e) {
                return results.get(i).name() + ": " + e.getMessage();
            }
        }
        for (int i = 0; i < accumulators.length; i++) {
            if (counts(i, columns, row)) {
                accumulators[i].add(groups, first + i, arguments[i] == NONE ? noArgument : columns[arguments[i]], row);
                groups.counts[first + i]++;
            }
        }
        return null;
    }

    private boolean counts(int aggregate, Vector[] columns, int row) {
        int filter = filters[aggregate];
        if (filter != NONE && (columns[filter].nulls[row] || ((LongVector) columns[filter]).values[row] == 0)) {
            return false;
        }
        return arguments[aggregate] == NONE || !columns[arguments[aggregate]].nulls[row];
    }

    void results(Groups groups, int group, Vector[] out, int row) {
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i].result(groups, groups.firstSlot(group) + i, out[i], row);
        }
    }
}
