package io.pumphouse.local.pipeline;

import io.pumphouse.engine.codec.ColumnMapping;
import io.pumphouse.engine.delivery.Backlog;
import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.local.spool.RowSpool;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pump's place at a native stream. Rows pass straight through, and are spooled only while the pump cannot take them. */
final class Inbox implements StreamInput, Outlet {
    private final PumpNode pump;
    private final StreamPlan plan;
    private final NativeStream stream;
    private final MemberState.SpoolState state;
    private final RowSpool spool;
    private final List<Integer> allColumns;
    private long position;
    private long given = NO_TIME;

    Inbox(PumpNode pump, StreamPlan plan, NativeStream stream) {
        this.pump = pump;
        this.plan = plan;
        this.stream = stream;
        state = pump.state().inboxes.computeIfAbsent(plan.name().toString(), name -> new MemberState.SpoolState());
        position = state.start;
        allColumns = IntStream.range(0, plan.columns().size()).boxed().toList();
        try {
            spool = new RowSpool(pump.around().volume(), pump.id(), state, position, stream.columns());
        } catch (TroubleException e) {
            throw MemberFailure.blame(pump.id(), e, lost -> {});
        }
        stream.addReader(this);
    }

    private boolean empty() {
        return position == spool.end();
    }

    @Override
    public void accept(Batch batch) {
        boolean taken = empty() && pump.ready() && give(batch);
        if (!taken && batch.count() > 0) {
            spool.append(batch, stream.watermark(), pump.around().scheduler().clockMicros());
        }
    }

    @Override
    public void advance(long watermark) {
        if (empty() && pump.active()) {
            follow(watermark);
        }
    }

    @Override
    public boolean feed() {
        if (empty()) {
            return false;
        }
        Backlog.Entry entry;
        try {
            entry = spool.read(position);
        } catch (TroubleException e) {
            throw MemberFailure.blame(pump.id(), e, lost -> {});
        }
        follow(spool.watermarkBeforeRead());
        if (give(ColumnMapping.between(spool.columnsAt(position), plan.columns())
                .orElseThrow()
                .apply(entry.batch()))) {
            position = entry.next();
            advance(stream.watermark());
        }
        return true;
    }

    /** False if the pump stopped at a bad row, in which case the batch stays at the head of the spool. */
    private boolean give(Batch batch) {
        int skip = state.rowsTaken;
        try {
            enter(batch.slice(skip, batch.count()));
            state.rowsTaken = 0;
            return true;
        } catch (StoppedAtRow stop) {
            state.rowsTaken = Arrays.binarySearch(batch.rows(), 0, batch.count(), stop.row);
            pump.halt(stop.trouble);
            return false;
        }
    }

    private void enter(Batch batch) {
        pump.entrance().enter(new Arrival(plan, allColumns, batch));
    }

    @Override
    public void follow(long watermark) {
        if (watermark > given) {
            given = watermark;
            pump.entrance().advance(plan, watermark);
        }
    }

    @Override
    public boolean replay(BadRow letter) {
        Optional<Batch> row = Optional.ofNullable(letter.row()).flatMap(stored -> stored.as(plan.columns()));
        row.ifPresent(this::enter);
        return row.isPresent();
    }

    RowSpool spool() {
        return spool;
    }

    @Override
    public void checkpoint(StateWriter changes) {
        state.start = position;
    }

    @Override
    public void checkpointStored() {
        spool.release(state.start);
    }

    @Override
    public @Nullable Trouble blockage() {
        return empty() && pump.ready() ? pump.blockage() : pump.around().blockage(spool, pump.id());
    }

    @Override
    public boolean timeMatters() {
        return pump.timeMatters();
    }

    @Override
    public StreamPlan stream() {
        return plan;
    }

    @Override
    public boolean exhausted() {
        return empty() && stream.exhausted(pump.around().bounded());
    }

    @Override
    public long watermark() {
        return given;
    }

    @Override
    public boolean idle() {
        return empty() && stream.idle();
    }

    @Override
    public @Nullable String heldBy() {
        return empty() ? stream.heldBy() : "the backlog of " + plan.name().name();
    }

    @Override
    public @Nullable Long lagMillis() {
        return Lag.plusWait(stream.lagMillis(), empty() ? null : spool, pump.around());
    }

    @Override
    public Delivery delivery() {
        return stream.delivery();
    }
}
