package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.engine.step.aggregate.Aggregates;
import io.pumphouse.model.plan.SessionRule;
import io.pumphouse.model.plan.SlidingAggregate;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** OVER: gives each row with the aggregates of its frame. Its rows come in ROWTIME order. */
public final class SlidingStep implements StatefulStep {
    private final SlidingAggregate plan;
    private final SlidingAggregate.Frame bounds;
    private final BadRows badRows;
    private final Receiver output;
    private final Aggregates aggregates;
    private final long length;
    private final @Nullable SessionEdges session;
    private final KeyedTable<Frame> partitions;
    private final Vector[] columns;
    private final Vector[] results;
    private final int[] kept;
    private final Consumer<Keyed<Frame>> drop;

    public SlidingStep(SlidingAggregate plan, StateReader state, BadRows badRows, Receiver output) {
        this.plan = plan;
        this.badRows = badRows;
        this.output = output;
        bounds = plan.frame();
        Long from = bounds.from();
        SessionRule rule = plan.session();
        length = from == null ? Frame.UNBOUNDED : from - bounds.to() + 1;
        session = rule == null ? null : new SessionEdges(rule);
        aggregates = new Aggregates(plan.aggregates(), plan.input().columns(), plan.columns(), from != null);
        partitions = new KeyedTable<>(
                state,
                plan.keys(),
                rule == null ? length + bounds.to() : rule.timeout(),
                () -> new Frame(aggregates, length));
        drop = partitions::drop;
        columns = Vector.of(plan.columns());
        results = Arrays.copyOfRange(columns, plan.input().columns().size(), columns.length);
        kept = new int[aggregates.batchRows()];
    }

    @Override
    public void accept(Batch batch) {
        System.arraycopy(batch.columns(), 0, columns, 0, batch.columns().length);
        for (int i = 0; i < batch.count(); ) {
            for (Vector result : results) {
                result.reset();
                result.reserve(batch.extent());
            }
            int count = 0;
            for (; i < batch.count() && count < kept.length; i++) {
                if (i % KeyedTable.WARM_ROWS == 0) {
                    partitions.warm(batch, i);
                }
                int row = batch.rows()[i];
                String failure = session == null ? slide(batch, row) : slideInSession(session, batch, row);
                if (failure == null) {
                    kept[count++] = row;
                } else {
                    badRows.reject(plan, batch, row, DeadLetter.Cause.EXPRESSION, failure);
                }
            }
            if (count > 0) {
                output.accept(batch.withColumns(columns).select(kept, count));
            }
        }
    }

    private @Nullable String slide(Batch batch, int row) {
        long time = time(batch, row);
        freeIdle(time);
        Keyed<Frame> partition = partitions.find(batch.columns(), row);
        String failure = add(partition.state, batch, row);
        boolean expires = !bounds.inRows() && length != Frame.UNBOUNDED;
        partitions.keep(partition, expires ? idleAfter(time) : Keyed.NEVER);
        return failure;
    }

    /** When a row has left every frame, rounded up by as much as the frame is long, so that partitions share timers. */
    private long idleAfter(long time) {
        long reach = bounds.to() + length;
        return (time + reach) | (Long.highestOneBit(reach) - 1);
    }

    private @Nullable String slideInSession(SessionEdges edges, Batch batch, int row) {
        long time = batch.rowtimes()[row];
        freeIdle(time);
        Keyed<Frame> partition = partitions.find(batch.columns(), row);
        boolean opens = edges.opens(partition.live, batch.columns(), row);
        if (opens) {
            partition.state.clear();
        }
        boolean inside = opens || partition.live;
        String failure = inside ? add(partition.state, batch, row) : partition.state.results(results, row);
        if (inside && !edges.closes(batch.columns(), row)) {
            partitions.keep(partition, time + edges.rule().timeout());
        } else {
            partitions.drop(partition);
        }
        return failure;
    }

    private @Nullable String add(Frame frame, Batch batch, int row) {
        long position = bounds.inRows() ? frame.nextNumber() : time(batch, row);
        aggregates.addUnchecked(frame, frame.append(position), batch.columns(), row);
        frame.slideTo(position - bounds.to());
        return frame.results(results, row);
    }

    private long time(Batch batch, int row) {
        Integer order = bounds.order();
        return order == null ? batch.rowtimes()[row] : ((LongVector) batch.columns()[order]).values[row];
    }

    /** Rows tell the time, not the watermark: one behind that may still need its frame. */
    private void freeIdle(long time) {
        partitions.takeDue(time, drop);
    }

    @Override
    public void advance(long watermark) {
        output.advance(watermark);
    }

    @Override
    public void checkpoint(StateWriter writer) {
        partitions.checkpoint(writer);
    }

    @Override
    public long heapBytes() {
        return partitions.heapBytes();
    }

    @Override
    public void evict() {
        partitions.evict();
    }
}
