package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.Pausing;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.engine.step.aggregate.Aggregates;
import io.pumphouse.engine.step.aggregate.Slots;
import io.pumphouse.model.plan.GroupedAggregate;
import io.pumphouse.model.plan.HoppingAggregate;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;
import java.util.function.Function;

/** A step in which each key has windows of its own, and a deadline at which the next of them closes. */
abstract class KeyedWindowStep<S extends KeyState> implements StatefulStep, Pausing {
    final Aggregates aggregates;
    final KeyedTable<S> table;
    final WindowOutput results;
    final ClosedTime closedBefore;
    private final GroupedAggregate plan;
    private final BadRows badRows;
    private final Receiver output;
    private long watermark = NO_TIME;
    private boolean paused;

    /** @param span roughly how long a window lasts */
    KeyedWindowStep(
            GroupedAggregate plan,
            long span,
            Function<Aggregates, S> empty,
            StateReader state,
            BadRows badRows,
            Receiver output) {
        this.plan = plan;
        this.badRows = badRows;
        this.output = output;
        Aggregates calls = new Aggregates(
                plan.aggregates(), plan.input().columns(), plan.columns(), plan instanceof HoppingAggregate);
        aggregates = calls;
        table = new KeyedTable<>(state, plan.keys(), span, () -> empty.apply(calls));
        results = new WindowOutput(plan, calls, badRows, output);
        closedBefore = new ClosedTime(plan, state, badRows);
    }

    /** Takes a row that is not late. */
    abstract void take(Batch batch, int row);

    /** Gives the key's window that ends at its deadline, then keeps or drops the key. */
    abstract void close(Keyed<S> key);

    /** The time before which a row is late, once the watermark has come this far. */
    abstract long lateBefore(long watermark);

    @Override
    public final void accept(Batch batch) {
        for (int i = 0; i < batch.count(); i++) {
            if (i % KeyedTable.WARM_ROWS == 0) {
                table.warm(batch, i);
            }
            if (closedBefore.admits(batch, batch.rows()[i])) {
                take(batch, batch.rows()[i]);
            }
        }
        results.flush();
    }

    final void aggregate(Slots slots, Batch batch, int row) {
        String failure = aggregates.add(slots, 0, batch.columns(), row);
        if (failure != null) {
            badRows.reject(plan, batch, row, DeadLetter.Cause.EXPRESSION, failure);
        }
    }

    /** Returns false if it paused, so that some are still open. */
    final boolean closeUntil(long time) {
        return table.takeDue(time, this::closeDue);
    }

    final void closeDue(Keyed<S> key) {
        closedBefore.raise(key.deadline);
        close(key);
    }

    @Override
    public final void advance(long watermark) {
        this.watermark = watermark;
        paused = !closeUntil(watermark);
        results.flush();
        if (watermark > closedBefore.time() && watermark != END_OF_TIME) {
            closedBefore.raise(lateBefore(watermark));
        }
        if (!paused) {
            output.advance(watermark);
        }
    }

    @Override
    public final void pauseAbove(long heapBytes) {
        table.pauseAbove(heapBytes);
    }

    @Override
    public final boolean paused() {
        return paused;
    }

    @Override
    public final void resume() {
        advance(watermark);
    }

    @Override
    public final void checkpoint(StateWriter writer) {
        table.checkpoint(writer);
        closedBefore.checkpoint(writer);
    }

    @Override
    public final long heapBytes() {
        return table.heapBytes();
    }

    @Override
    public final void evict() {
        table.evict();
    }
}
