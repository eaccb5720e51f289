package io.pumphouse.engine.order;

import io.pumphouse.engine.expression.Ordering;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.plan.Sort;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.List;

/** Takes the rows of periods that are complete, and sends them on sorted. */
final class Sorter {
    private final Sort plan;
    private final Receiver output;
    private final Ordering[] orderings;
    private final Rows sorted;
    private Rows rows;

    Sorter(Sort plan, Receiver output) {
        this.plan = plan;
        this.output = output;
        orderings = plan.keys().stream()
                .map(key -> Ordering.of(List.of(plan.columns().get(key.column()).type())))
                .toArray(Ordering[]::new);
        sorted = new Rows(plan.columns());
        rows = new Rows(plan.columns());
    }

    void add(Batch batch) {
        rows.append(batch);
    }

    /** Adds rows that come in order and keep their ROWTIME, and sends those before them if they cannot tie. */
    void addInOrder(Batch batch) {
        if (rows.size > 0 && rows.times[rows.size - 1] < batch.rowtimes()[batch.rows()[0]]) {
            send();
        }
        add(batch);
    }

    void sendAt(long rowtime) {
        Arrays.fill(rows.times, 0, rows.size, rowtime);
        send();
    }

    void send() {
        int[] order = rows.order(this::compare);
        for (int from = 0; from < order.length; from += RowtimeBuffer.BATCH_ROWS) {
            sorted.append(
                    rows.columns, rows.times, order, from, Math.min(order.length, from + RowtimeBuffer.BATCH_ROWS));
            output.accept(sorted.all());
            sorted.clear();
        }
        if (rows.size > 2 * RowtimeBuffer.BATCH_ROWS) {
            rows = new Rows(plan.columns());
        }
        rows.clear();
    }

    private int compare(int first, int second) {
        int result = Long.compare(rows.times[first], rows.times[second]);
        for (int i = 0; result == 0 && i < orderings.length; i++) {
            Sort.Key key = plan.keys().get(i);
            Vector values = rows.columns[key.column()];
            boolean hasNull = values.nulls[first] || values.nulls[second];
            boolean reversed = hasNull ? key.nullsFirst() : key.descending();
            int left = reversed ? second : first;
            int right = reversed ? first : second;
            result = hasNull
                    ? Boolean.compare(values.nulls[left], values.nulls[right])
                    : orderings[i].compare(values, left, values, right);
        }
        return result;
    }
}
