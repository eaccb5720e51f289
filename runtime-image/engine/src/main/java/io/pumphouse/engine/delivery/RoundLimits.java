package io.pumphouse.engine.delivery;

import io.pumphouse.engine.plugin.ForeignEnd;
import io.pumphouse.model.option.Options;
import io.pumphouse.spi.TransactionOptions;
import io.pumphouse.spi.batch.Batch;
import java.util.function.Consumer;

/** Counts the rows of a round against a sink's {@link TransactionOptions}. */
public final class RoundLimits {
    private final long mostRows;
    private final long longestMillis;
    private long rows;
    private long earliest;
    private long latest;

    public RoundLimits(Options options) {
        long rowLimit = options.integer(TransactionOptions.ROW_LIMIT);
        long millis = options.isSet(TransactionOptions.ROWTIME_LIMIT)
                ? options.duration(TransactionOptions.ROWTIME_LIMIT).toMillis()
                : 0;
        mostRows = rowLimit > 0 ? rowLimit : Long.MAX_VALUE;
        longestMillis = millis > 0 ? millis : Long.MAX_VALUE;
    }

    /** A connector may declare a row limit of its own by default. */
    public static RoundLimits of(ForeignEnd sink) {
        Options options = sink.plan().options();
        return new RoundLimits(sink.declared().stream()
                .filter(option -> option.name().equals(TransactionOptions.ROW_LIMIT.name()))
                .findFirst()
                .flatMap(options::find)
                .map(rows -> options.with(TransactionOptions.ROW_LIMIT, rows))
                .orElse(options));
    }

    public long longestMillis() {
        return longestMillis;
    }

    /** A round ends only between batches, so each is cut into pieces that a round can hold. */
    public void cut(Batch batch, Consumer<Batch> pieces) {
        for (int from = 0, to; from < batch.count(); from = to) {
            reset();
            to = take(batch, from);
            pieces.accept(batch.slice(from, to));
        }
    }

    /** Adds a batch to the round; false if it should begin the next one instead. */
    boolean admit(Batch batch) {
        boolean first = rows == 0;
        return take(batch, 0) == batch.count() || first;
    }

    void reset() {
        rows = 0;
    }

    /** Returns the place of the first row that does not fit. */
    private int take(Batch batch, int from) {
        int to = from + (int) Math.min(batch.count() - from, mostRows - rows);
        for (int i = from; longestMillis != Long.MAX_VALUE && i < to; i++) {
            long time = batch.rowtimes()[batch.rows()[i]];
            boolean first = rows == 0 && i == from;
            earliest = first ? time : Math.min(earliest, time);
            latest = first ? time : Math.max(latest, time);
            if ((latest - earliest) / 1000 >= longestMillis) {
                to = i;
            }
        }
        rows += to - from;
        return to;
    }
}
