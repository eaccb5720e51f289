package io.pumphouse.engine.exchange;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.codec.BatchDecoder;
import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.aggregate.Varints;
import io.pumphouse.engine.step.window.Merging;
import io.pumphouse.engine.step.window.RowtimeSortStep;
import io.pumphouse.engine.time.Timed;
import io.pumphouse.model.Json;
import io.pumphouse.spi.batch.Batch;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The far end of an edge: it passes rows on as they come, and the watermark of the slowest worker that sends them.
 *
 * <p>When a source wakes, some tasks hear of it before others, and one that still seems idle may be about to close a window.
 * So only a source's own task is believed to be idle at any time, and all else only at a barrier, when no word is on its way.
 */
public final class Gate implements Timed {
    private static final class Origin implements Timed {
        long watermark;
        boolean idle;

        Origin(long watermark) {
            this.watermark = watermark;
        }

        @Override
        public long watermark() {
            return watermark;
        }

        @Override
        public boolean idle() {
            return idle;
        }

        @Override
        public @Nullable String heldBy() {
            return null;
        }
    }

    private final List<Origin> origins;
    private final Receiver output;
    private final @Nullable Receiver reader;
    private final BatchDecoder decoder;
    private final boolean fromSources;
    private final BooleanSupplier atBarrier;
    private long watermark = Receiver.NO_TIME;

    // Since the last barrier.
    private boolean stirred;
    private boolean sawIdleness;

    private long rowsReceived;

    /** @param reader the step beyond the exchange, if there is one */
    Gate(Edge edge, Seat seat, Receiver output, @Nullable Receiver reader, BooleanSupplier atBarrier) {
        this.atBarrier = atBarrier;
        fromSources = edge.fromStage() == 0;
        this.output = output;
        this.reader = reader;
        decoder = new BatchDecoder(edge.from().columns());
        origins = IntStream.range(0, seat.workers())
                .mapToObj(origin ->
                        new Origin(edge.links(origin, seat.worker()) ? Receiver.NO_TIME : Receiver.END_OF_TIME))
                .toList();
    }

    void receive(byte[] parcel) {
        Parcel.Content content = Parcel.content(parcel);
        Origin origin = origins.get(Parcel.origin(parcel));
        long time = Parcel.watermark(parcel);
        boolean idle = content == Parcel.Content.IDLENESS && time != Receiver.END_OF_TIME;
        stirred |= time != origin.watermark || idle;
        sawIdleness |= idle;
        origin.watermark = time;
        origin.idle = idle;
        update();
        if (content == Parcel.Content.ROWS) {
            Batch rows = rows(Parcel.body(parcel));
            rowsReceived += rows.count();
            output.accept(rows);
        } else if (content == Parcel.Content.PARTIAL_RESULTS) {
            rowsReceived += ((Merging) requireNonNull(reader)).merge(Parcel.body(parcel));
        } else if (content == Parcel.Content.RELEASE) {
            release((RowtimeSortStep) requireNonNull(reader), Parcel.body(parcel));
        }
    }

    private void release(RowtimeSortStep sort, ByteBuffer body) {
        sort.closeBefore(Varints.read(body));
        long released = Varints.read(body);
        // A slower worker may still hold that row back.
        if (released <= watermark) {
            sort.closeBefore(released);
        }
    }

    private Batch rows(ByteBuffer body) {
        Batch rows = decoder.decode(body);
        if (!body.hasRemaining()) {
            return rows;
        }
        Map<Integer, BadRow> letters = new HashMap<>();
        while (body.hasRemaining()) {
            int row = (int) Varints.read(body);
            byte[] json = new byte[(int) Varints.read(body)];
            body.get(json);
            letters.put(row, Json.read(json, BadRow.class));
        }
        return rows.withOrigins(new Foretold(letters));
    }

    void update() {
        advance(fromSources ? Timed.combined(origins) : earliest());
    }

    private long earliest() {
        long earliest = Receiver.END_OF_TIME;
        for (Origin origin : origins) {
            earliest = Math.min(earliest, origin.watermark);
        }
        return earliest;
    }

    /** At a barrier, leaves the idle senders behind. */
    void settle() {
        stirred = false;
        sawIdleness = origins.stream().anyMatch(Origin::idle);
        advance(Timed.combined(origins));
    }

    /** Since the last barrier, a sender has moved in time or gone idle. */
    boolean stirred() {
        return stirred;
    }

    /** A sender was idle at the last barrier, or since. */
    boolean sawIdleness() {
        return sawIdleness;
    }

    /** Moves time with no word from the senders, as while they are idle and another input is not. */
    public void advance(long time) {
        if (time > watermark) {
            watermark = time;
            output.advance(time);
        }
    }

    /** A partial result counts as one. */
    long rowsReceived() {
        return rowsReceived;
    }

    /** The time before which the step beyond it takes no rows, where senders need to know. */
    long closedBefore() {
        if (reader instanceof RowtimeSortStep sort) {
            return sort.closedBefore();
        }
        return reader instanceof Merging aggregate ? aggregate.closedBefore() : Receiver.NO_TIME;
    }

    @Override
    public long watermark() {
        return watermark;
    }

    @Override
    public boolean idle() {
        return atBarrier.getAsBoolean() && Timed.idle(origins);
    }

    @Override
    public @Nullable String heldBy() {
        return null;
    }
}
