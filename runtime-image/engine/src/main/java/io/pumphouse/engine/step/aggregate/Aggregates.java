package io.pumphouse.engine.step.aggregate;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.Vector;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A step's aggregates. A state is {@link #width} slots, and is named by the first. A row is added to all of the
 * aggregates or to none.
 *
 * <p>For a frame that slides, they are of two sorts. Those that keep their rows' values have one running state, from
 * which rows are retracted. The rest are summaries of a fixed size, which are cheap to merge and never subtracted from.
 */
public final class Aggregates {
    private static final int BATCH_ROWS = 1024;
    private static final int BATCH_ROWS_OF_LISTS = 8;

    private final Accumulator[] accumulators;
    /** Where each accumulator's slots start in a state, and then where the state ends. */
    private final int[] offsets;

    private final int[] all;
    private final int[] summaries;
    private final int[] collections;
    private final List<Column> results;

    /**
     * Prepares the calls of one step.
     *
     * @param output ends with a column for each aggregate
     * @param rowsLeave whether {@link #retract} will be called
     */
    public Aggregates(List<Aggregate> calls, List<Column> input, List<Column> output, boolean rowsLeave) {
        results = output.subList(output.size() - calls.size(), output.size());
        accumulators = calls.stream()
                .map(call -> Accumulator.of(call, input, rowsLeave))
                .toArray(Accumulator[]::new);
        offsets = new int[accumulators.length + 1];
        for (int i = 0; i < accumulators.length; i++) {
            offsets[i + 1] = offsets[i] + accumulators[i].width();
        }
        all = IntStream.range(0, accumulators.length).toArray();
        collections = IntStream.of(all)
                .filter(i -> accumulators[i] instanceof Collecting)
                .toArray();
        summaries = IntStream.of(all)
                .filter(i -> !(accumulators[i] instanceof Collecting))
                .toArray();
    }

    public int width() {
        return offsets[accumulators.length];
    }

    /** How many results may go in one batch. */
    public int batchRows() {
        return Stream.of(accumulators).anyMatch(Listing.class::isInstance) ? BATCH_ROWS_OF_LISTS : BATCH_ROWS;
    }

    /** Adds a row, and returns null; or returns why it cannot be added. */
    public @Nullable String add(Slots slots, int state, Vector[] columns, int row) {
        for (int i = 0; i < accumulators.length; i++) {
            try {
                if (accumulators[i].takes(columns, row)) {
                    accumulators[i].check(slots, state + offsets[i], columns, row);
                }
            } catch (BadValueException e) {
                return failure(i, e);
            }
        }
        addUnchecked(slots, state, columns, row);
        return null;
    }

    /** For a state that is empty, and so has room for any row. */
    public void addUnchecked(Slots slots, int state, Vector[] columns, int row) {
        for (int i = 0; i < accumulators.length; i++) {
            if (accumulators[i].takes(columns, row)) {
                accumulators[i].add(slots, state + offsets[i], columns, row);
                slots.addToCount(state + offsets[i], 1);
            }
        }
    }

    /** Adds the rows of another state, as if they had come later. */
    public void merge(Slots slots, int state, Slots later, int at) {
        merge(all, slots, state, later, at);
    }

    public void mergeSummaries(Slots slots, int state, Slots later, int at) {
        merge(summaries, slots, state, later, at);
    }

    private void merge(int[] chosen, Slots slots, int state, Slots later, int at) {
        for (int i : chosen) {
            long rows = later.count(at + offsets[i]);
            if (rows > 0) {
                accumulators[i].merge(slots, state + offsets[i], later, at + offsets[i]);
                slots.addToCount(state + offsets[i], rows);
            }
        }
    }

    public void clearSummaries(Slots slots, int state) {
        for (int i : summaries) {
            slots.clear(state + offsets[i], offsets[i + 1] - offsets[i]);
        }
    }

    /** Takes the state that was merged first out of the aggregates that are not summaries. */
    public void retract(Slots slots, int state, Slots earliest, int at) {
        for (int i : collections) {
            long rows = earliest.count(at + offsets[i]);
            if (rows > 0) {
                ((Collecting<?>) accumulators[i]).retract(slots, state + offsets[i], earliest, at + offsets[i]);
                slots.addToCount(state + offsets[i], -rows);
            }
        }
    }

    /** Sets a row of each vector, and returns null; or returns why a result cannot be given. */
    public @Nullable String results(Slots slots, int state, Vector[] out, int row) {
        return results(slots, state, state, out, row);
    }

    /** The same, with the summaries taken from another state. */
    public @Nullable String results(Slots slots, int state, int summary, Vector[] out, int row) {
        for (int i = 0; i < accumulators.length; i++) {
            try {
                int first = accumulators[i] instanceof Collecting ? state : summary;
                accumulators[i].result(slots, first + offsets[i], out[i], row);
            } catch (BadValueException e) {
                return failure(i, e);
            }
        }
        return null;
    }

    private String failure(int aggregate, BadValueException cause) {
        return results.get(aggregate).name() + ": " + cause.getMessage();
    }
}
