package io.pumphouse.engine.delivery;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.plugin.ForeignEnd;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Shelf;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.Batch;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes a backlog to its sink, exactly once if the sink keeps a marker. Rows are written as they come, but a round ends
 * only where the backlog is durable, so what a sink commits is never computed again. After an exception the host calls
 * {@link #disconnect}; the next step recovers, and sends again what the sink does not hold.
 */
public final class Courier {
    /** A round's refused rows wait in memory, so this many bytes of them end it. */
    private static final long MAX_REFUSED_BYTES = 2 << 20;

    private static final Duration READER_WAIT = Duration.ofMillis(200);

    /** What a courier needs of its host. */
    public interface Host extends Receipt.Ledger {
        ForeignEnd bind(ForeignPlan plan);

        Sink open(ForeignEnd end, List<Column> columns) throws IOException;

        /** Makes a dead letter of a row that the sink refused, or throws if that must stop it. */
        BadRow refused(List<Column> columns, Batch batch, int row, String message);

        long nowMillis();
    }

    private final String stateId;
    private final ForeignEnd planned;
    private final Backlog backlog;
    private final long droppedUntil;
    private final long roundMillis;
    private final Host host;

    private final RoundLimits limits;
    private Receipt receipt;
    private @Nullable Connection connection;
    /** Open, but yet to recover. */
    private @Nullable Connection suspended;

    private final Stock stock = new Stock();
    private long position;
    private long rows;
    private long roundBegan;
    private final List<BadRow> refused = new ArrayList<>();
    private long refusedBytes;
    private boolean unflushed;
    private boolean full;
    private volatile boolean sinkLostRows;

    /** An open sink, and the columns and the stretch of the backlog that it is for. */
    private record Connection(Sink sink, Destination destination, List<Column> columns, long limit) {}

    /**
     * Starts from a stored receipt.
     *
     * @param droppedUntil the user gave up the rows before this
     */
    public Courier(
            String stateId,
            ForeignEnd planned,
            Backlog backlog,
            Receipt receipt,
            long droppedUntil,
            long roundMillis,
            Host host) {
        this.stateId = stateId;
        this.planned = planned;
        this.backlog = backlog;
        this.receipt = receipt;
        this.droppedUntil = droppedUntil;
        this.limits = RoundLimits.of(planned);
        this.roundMillis = Math.min(roundMillis, limits.longestMillis());
        this.host = host;
        this.position = receipt.committed().position();
    }

    /** Does the next thing; false if there is nothing to do until rows come or become durable. */
    public boolean step() throws IOException {
        if (connection == null) {
            connect();
            return true;
        }
        Sink sink = connection.sink();
        if (sink instanceof Shelf shelf) {
            return tend(shelf, connection.columns());
        }
        // In this order, a position that was durable is seen before any row beyond it is.
        long end = backlog.end();
        long durable = backlog.durable();
        boolean open = position > receipt.committed().position();
        boolean crowded = full || refusedBytes >= MAX_REFUSED_BYTES;
        if (position >= connection.limit() || !backlog.columnsAt(position).equals(connection.columns())) {
            finish();
        } else if (open
                && position <= durable
                && (position == durable || crowded || host.nowMillis() - roundBegan >= roundMillis)) {
            endRound(connection, false);
        } else if (position < end && !crowded) {
            write(connection, Math.min(connection.limit(), position < durable ? durable : end));
        } else if (unflushed) {
            sink.flush();
            unflushed = false;
        } else if (!open && sink.wantsRound()) {
            endRound(connection, false);
        } else {
            return false;
        }
        return true;
    }

    private boolean tend(Shelf shelf, List<Column> columns) throws IOException {
        boolean fits = backlog.columnsAt(position).equals(columns);
        if (fits && position < backlog.durable() && shelf.hasRoom() && stock.refusedBytes() < MAX_REFUSED_BYTES) {
            shelve(shelf, columns);
        } else if (!stock.isEmpty()) {
            int taken = shelf.taken(READER_WAIT);
            if (taken > 0) {
                Receipt.Round round = stock.take(taken, receipt.committed());
                // With no destination, the rows that wait follow an edit: the reader may be gone for good.
                store(Receipt.NONE.settled(round.end()), round.refused());
                backlog.release(round.end().position());
                shelf.commit();
            }
        } else if (!fits) {
            disconnect();
        } else {
            return false;
        }
        return true;
    }

    private void shelve(Shelf shelf, List<Column> columns) throws IOException {
        Backlog.Entry entry = backlog.read(position);
        Batch whole = entry.batch();
        NavigableMap<Integer, BadRow> bad = new TreeMap<>();
        shelf.write(
                untaken(whole),
                (row, message) -> bad.put(
                        Arrays.binarySearch(whole.rows(), 0, whole.count(), row),
                        host.refused(columns, whole, row, message)));
        stock.add(new Stock.Lot(position, entry.next(), takenAt(position), whole.count(), bad));
        position = entry.next();
    }

    private int takenAt(long batchPosition) {
        return batchPosition == receipt.committed().position()
                ? receipt.committed().taken()
                : 0;
    }

    private Batch untaken(Batch batch) {
        return batch.slice(takenAt(position), batch.count());
    }

    private void connect() throws IOException {
        position = receipt.committed().position();
        Destination previous = receipt.destination();
        String sinkState = receipt.sinkState();
        Long boundUntil = receipt.boundUntil();
        boolean bound = previous != null && boundUntil != null && Math.max(position, droppedUntil) < boundUntil;
        List<Column> columns = backlog.columnsAt(Math.max(position, droppedUntil));
        ForeignEnd end = bound ? host.bind(requireNonNull(previous).reachedThrough(planned)) : planned;
        Destination destination = Destination.of(end, columns);
        long limit = bound ? requireNonNull(boundUntil) : Long.MAX_VALUE;
        if (previous != null && !previous.sameAs(destination)) {
            if (receipt.unsettled()) {
                // What the last sink left open is finished first, with no more rows.
                end = host.bind(previous.finishedThrough(planned));
                destination = previous;
                limit = 0;
            } else if (!previous.identity().equals(destination.identity())) {
                sinkState = null;
            }
        }
        connection = new Connection(open(end, destination, columns), destination, columns, limit);
        settle(recover(connection.sink(), sinkState));
    }

    private Sink open(ForeignEnd end, Destination destination, List<Column> columns) throws IOException {
        Connection kept = suspended;
        if (kept != null
                && kept.destination().equals(destination)
                && kept.columns().equals(columns)) {
            suspended = null;
            return kept.sink();
        }
        disconnect();
        return host.open(end, columns);
    }

    private Optional<Marker> recover(Sink sink, @Nullable String sinkState) throws IOException {
        try {
            return sink.recover(sinkState);
        } catch (TroubleException e) {
            sinkLostRows = e.trouble().reason() == Trouble.Reason.STATE_LOST;
            throw e;
        }
    }

    private void settle(Optional<Marker> marker) {
        Receipt.Round pending = receipt.pending();
        long prepared = (pending == null ? receipt.committed() : pending.end()).position();
        long held = marker.filter(found -> found.stateId().equals(stateId))
                .map(Marker::sequence)
                .orElse(-1L);
        if (held > prepared) {
            throw new TroubleException(
                    Trouble.Reason.STATE_LOST,
                    "the sink holds rows that this state has not sent, so the state is an older copy and going on would repeat rows");
        }
        if (pending != null && held == prepared) {
            confirm(pending);
        }
        position = Math.max(receipt.committed().position(), droppedUntil);
        rows = receipt.committed().rows();
    }

    /** @param until a round may have to end here */
    private void write(Connection to, long until) throws IOException {
        if (position == receipt.committed().position()) {
            roundBegan = host.nowMillis();
        }
        Backlog.Entry first = backlog.read(position);
        if (!limits.admit(first.batch())) {
            full = true;
            return;
        }
        Backlog.Entry entry =
                to.sink().prefersLargeBatches() ? Gathering.join(first, backlog, position, until, limits) : first;
        Batch batch = untaken(entry.batch());
        int before = refused.size();
        to.sink().write(batch, (row, message) -> {
            BadRow bad = host.refused(to.columns(), batch, row, message);
            refused.add(bad);
            refusedBytes += bad.weight();
        });
        rows += batch.count() - (refused.size() - before);
        position = entry.next();
        unflushed = true;
    }

    private void endRound(Connection to, boolean last) throws IOException {
        String sinkState = to.sink().prepare(new Marker(stateId, position), last);
        Receipt.Round round = new Receipt.Round(
                new Receipt.Progress(
                        position, rows, position == receipt.committed().position() ? takenAt(position) : 0),
                List.copyOf(refused));
        Long boundUntil = to.destination().identity().equals(planned.identity()) ? null : receipt.boundUntil();
        boolean finished = last || to.sink().finishedUnasked();
        store(new Receipt(receipt.committed(), round, sinkState, finished, to.destination(), boundUntil), List.of());
        to.sink().commit();
        confirm(round);
        forgetRound();
    }

    private void confirm(Receipt.Round round) {
        store(receipt.settled(round.end()), round.refused());
        backlog.release(round.end().position());
    }

    private void store(Receipt next, List<BadRow> letters) {
        host.store(next, letters);
        receipt = next;
    }

    /** Commits what is written, which must be durable, has the sink finish what it has open, and closes it. */
    public void finish() throws IOException {
        if (connection != null && !isShelf() && (position > receipt.committed().position() || receipt.unsettled())) {
            endRound(connection, true);
        }
        disconnect();
    }

    /** Abandons the open round. */
    public void disconnect() throws IOException {
        suspend();
        Connection closing = suspended;
        suspended = null;
        if (closing != null) {
            closing.sink().close();
        }
    }

    /** Abandons the open round, but keeps the sink for the next step to recover. */
    public void suspend() {
        if (connection != null) {
            suspended = connection;
            connection = null;
        }
        position = receipt.committed().position();
        stock.clear();
        forgetRound();
    }

    /** Rows are on a shelf. */
    public boolean waitsForReader() {
        return !stock.isEmpty();
    }

    /** Its rows go only when a reader comes for them. */
    public boolean isShelf() {
        return connection != null && connection.sink() instanceof Shelf;
    }

    private void forgetRound() {
        refused.clear();
        refusedBytes = 0;
        limits.reset();
        full = false;
        unflushed = false;
    }

    /** Whether the sink has been given every row up to {@code end}, and is the one that the plan names. */
    public boolean caughtUp(long end) {
        return connection != null && connection.limit() == Long.MAX_VALUE && position == end && stock.isEmpty();
    }

    /** The sink no longer has what it had open. Any thread may ask. */
    public boolean sinkLostRows() {
        return sinkLostRows;
    }

    public Optional<Delivery> delivery() {
        return Optional.ofNullable(connection).map(open -> open.sink().delivery());
    }

    /** The earlier destination that waiting rows are bound to. */
    public Optional<Destination> boundTo() {
        Long until = receipt.boundUntil();
        return until != null && Math.max(position, droppedUntil) < until
                ? Optional.ofNullable(receipt.destination())
                : Optional.empty();
    }
}
