package io.pumphouse.local.pipeline;

import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.engine.delivery.Courier;
import io.pumphouse.engine.delivery.Destination;
import io.pumphouse.engine.delivery.Receipt;
import io.pumphouse.engine.plugin.ForeignEnd;
import io.pumphouse.local.spool.RowSpool;
import io.pumphouse.local.store.DeadLetters;
import io.pumphouse.local.store.KeySpace;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.local.store.StateStore;
import io.pumphouse.local.work.Backoff;
import io.pumphouse.local.work.Stopwatch;
import io.pumphouse.local.work.Task;
import io.pumphouse.local.work.Troubles;
import io.pumphouse.local.work.Worker;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.UnattendedException;
import io.pumphouse.spi.batch.Batch;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one courier on a thread of its own, and tries again when its sink fails. */
final class DeliveryWorker implements Worker, Courier.Host {
    private static final Logger LOG = LoggerFactory.getLogger(DeliveryWorker.class);
    private static final long IDLE_MILLIS = 1000;

    /** What the pipeline asks for. It only ever moves down the list. */
    enum Mode {
        RUN,
        /** No more rows are expected: finish what is open once all are delivered. */
        END,
        /** The same, and then stop; at once if the sink is down. */
        STOP,
        /** Finish with the rows written so far, and stop. */
        HURRY,
        ABORT
    }

    private final MemberId member;
    private final Surroundings around;
    private final RowSpool spool;
    private final Letters letters;
    private final Task pipeline;
    private final Task task;
    private final Courier courier;
    private final Stopwatch writing;
    private final Backoff backoff = new Backoff();

    private volatile Mode mode = Mode.RUN;
    private volatile long finishedAt = -1;
    private volatile boolean done;
    private volatile @Nullable Trouble trouble;
    private volatile @Nullable Delivery delivery;
    private volatile long delivered;
    private volatile boolean waitsForReader;
    private boolean refusing;

    DeliveryWorker(
            MemberId member,
            ForeignEnd sink,
            MemberState.OutboxState state,
            RowSpool spool,
            Receipt receipt,
            Letters letters,
            Surroundings around,
            Task pipeline) {
        this.member = member;
        this.around = around;
        this.spool = spool;
        this.writing = new Stopwatch(around.scheduler());
        this.letters = letters;
        this.pipeline = pipeline;
        this.delivered = receipt.committed().rows();
        this.courier = new Courier(
                state.spool.id,
                sink,
                spool,
                receipt,
                state.droppedUntil,
                around.settings().checkpointMillis(),
                this);
        this.task = around.scheduler().task("write " + member, this);
    }

    @Override
    public long work() {
        Mode asked = mode;
        if (asked == Mode.ABORT || (asked.compareTo(Mode.STOP) >= 0 && (trouble != null || finished()))) {
            disconnect();
            done = true;
            pipeline.wake();
            return DONE;
        }
        if (finished() || halted() || (refusing && letters.full() != null)) {
            return IDLE_MILLIS;
        }
        long pause = backoff.remaining(nowMillis());
        try {
            return pause > 0 ? pause : deliver(asked);
        } catch (IOException | RuntimeException | LinkageError | ServiceConfigurationError | VirtualMachineError e) {
            fail(e);
            return AGAIN;
        } finally {
            writing.stop();
        }
    }

    private long deliver(Mode asked) throws IOException {
        long end = spool.end();
        boolean hurried = asked == Mode.HURRY || (asked == Mode.STOP && courier.isShelf());
        if (asked != Mode.RUN && spool.durable() == end && (hurried || courier.caughtUp(end))) {
            courier.finish();
            healthy();
            finishedAt = end;
            pipeline.wake();
            return AGAIN;
        }
        if (spool.bytes() > 0) {
            writing.start();
        }
        boolean busy = courier.step();
        courier.delivery().ifPresent(known -> delivery = known);
        waitsForReader = courier.waitsForReader();
        if (waitsForReader || (!busy && spool.bytes() == 0)) {
            healthy();
        }
        return busy ? AGAIN : IDLE_MILLIS;
    }

    private void healthy() {
        trouble = null;
        backoff.succeeded();
    }

    private void fail(Throwable failure) {
        Trouble cause = failure instanceof MemberFailure stop
                ? stop.trouble()
                : Troubles.of(failure, Trouble.Reason.OUTAGE, around.mask());
        if (failure instanceof UnattendedException) {
            courier.suspend();
        } else {
            disconnect();
            backoff.failed(nowMillis());
        }
        Optional<Destination> bound = courier.boundTo();
        if (bound.isPresent()) {
            cause = new Trouble(
                    cause.reason(),
                    around.mask()
                            .apply("rows written before the last edit wait for " + bound.get()
                                    + " (raise epoch to drop them): " + cause.message()));
        }
        if (mode != Mode.ABORT && !cause.equals(trouble)) {
            LOG.warn("{}: {}", member, cause.message());
            LOG.debug("The cause", failure);
        }
        trouble = cause;
        pipeline.wake();
    }

    private void disconnect() {
        // An interrupt was meant for the call that it broke, not for the clean-up.
        Thread.interrupted();
        try {
            courier.disconnect();
        } catch (IOException | RuntimeException e) {
            LOG.debug("The sink of {} did not close cleanly", member, e);
        }
    }

    @Override
    public ForeignEnd bind(ForeignPlan plan) {
        return around.plugins().bind(plan);
    }

    @Override
    public Sink open(ForeignEnd end, List<Column> columns) throws IOException {
        around.confinement().checkAddresses(end.declared(), end.plan().options());
        return end.openSink(
                member, columns, around.confinement(), around.volume().workFolder(member));
    }

    @Override
    public BadRow refused(List<Column> columns, Batch batch, int row, String message) {
        return letters.refused(columns, batch, row, message);
    }

    @Override
    public void store(Receipt receipt, List<BadRow> refused) {
        if (mode == Mode.ABORT) {
            // A call that outlasted the pipeline must not overwrite the receipts of the next one.
            throw new IllegalStateException("the pipeline has stopped");
        }
        try (StateStore.Changes changes = around.volume().store().begin()) {
            changes.put(KeySpace.receipt(member), Json.write(receipt));
            around.volume().deadLetters().commit(changes, List.of(new DeadLetters.Change(member, refused, List.of())));
        }
        if (receipt.pending() == null) {
            refusing = !refused.isEmpty();
            delivered = receipt.committed().rows();
            healthy();
        }
    }

    @Override
    public long nowMillis() {
        return around.scheduler().nowMillis();
    }

    Task task() {
        return task;
    }

    void ask(Mode wanted) {
        if (wanted.compareTo(mode) > 0) {
            mode = wanted;
            task.wake();
            if (wanted == Mode.ABORT) {
                task.interrupt();
            }
        }
    }

    /** The sink has finished, and no rows have come since. */
    boolean finished() {
        return finishedAt == spool.end();
    }

    /** Its trouble is one that no retry can mend. */
    boolean halted() {
        Trouble cause = trouble;
        return cause != null
                && (cause.reason() == Trouble.Reason.STATE_LOST || cause.reason() == Trouble.Reason.BAD_ROW);
    }

    /** It is halted because the sink has lost what it had open. The spool is sound. */
    boolean sinkLostRows() {
        return halted() && courier.sinkLostRows();
    }

    boolean waitsForReader() {
        return waitsForReader;
    }

    boolean done() {
        return done;
    }

    @Nullable
    Trouble trouble() {
        return trouble;
    }

    @Nullable
    Delivery delivery() {
        return delivery;
    }

    long delivered() {
        return delivered;
    }

    long writingMillis() {
        return writing.millis();
    }
}
