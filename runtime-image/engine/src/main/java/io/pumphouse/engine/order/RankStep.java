package io.pumphouse.engine.order;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.plan.Rank;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.List;

/** Numbers the sorted rows of each ROWTIME. Rows that tie share the number of the first. */
public final class RankStep implements Receiver {
    private final int limit;
    private final Receiver output;
    private final GroupKeys value;
    private final ByteOutput previous = new ByteOutput();
    private final LongVector ranks = (LongVector) Vector.of(SqlType.INTEGER);
    private final Vector[] columns;
    private int[] kept = new int[0];
    private long rowtime = NO_TIME;
    private int place;
    private int rank;

    public RankStep(Rank plan, Receiver output) {
        this.output = output;
        limit = plan.limit() == 0 ? Integer.MAX_VALUE : plan.limit();
        value = new GroupKeys(List.of(plan.by()));
        columns = new Vector[plan.columns().size()];
        columns[columns.length - 1] = ranks;
    }

    @Override
    public void accept(Batch batch) {
        System.arraycopy(batch.columns(), 0, columns, 0, columns.length - 1);
        ranks.reserve(batch.extent());
        if (kept.length < batch.count()) {
            kept = new int[2 * batch.count()];
        }
        int count = 0;
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            if (batch.rowtimes()[row] != rowtime) {
                rowtime = batch.rowtimes()[row];
                place = 0;
                previous.resize(0);
            }
            if (place < limit) {
                ranks.set(row, nextRank(batch.columns(), row));
                kept[count++] = row;
            }
        }
        if (count > 0) {
            output.accept(batch.withColumns(columns).select(kept, count));
        }
    }

    private int nextRank(Vector[] input, int row) {
        place++;
        value.encode(input, row);
        ByteOutput current = value.bytes;
        if (!Arrays.equals(previous.array(), 0, previous.size(), current.array(), 0, current.size())) {
            previous.resize(0);
            previous.write(current.array(), 0, current.size());
            rank = place;
        }
        return rank;
    }

    @Override
    public void advance(long watermark) {
        output.advance(watermark);
    }
}
