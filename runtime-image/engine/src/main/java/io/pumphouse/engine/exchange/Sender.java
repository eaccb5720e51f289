package io.pumphouse.engine.exchange;

import io.pumphouse.engine.codec.BatchEncoder;
import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.aggregate.Varints;
import io.pumphouse.engine.step.window.Combiner;
import io.pumphouse.model.Json;
import io.pumphouse.model.plan.GroupedAggregate;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The near end of an edge. Time goes with the next rows for a worker, or when it is flushed. */
final class Sender implements Receiver {
    private final Edge edge;
    private final Seat seat;
    private final Consumer<byte[]> post;
    private final BooleanSupplier idle;
    private final Foretold.Teller teller;
    private final int[] targets;
    private final GroupKeys keys;
    private final @Nullable Combiner combiner;
    private final @Nullable Releases releases;
    private final ByteOutput parcel = new ByteOutput();

    /** In place of the columns of a scan that hold no values. */
    private final Map<Integer, Vector> blanks = new HashMap<>();

    // By worker.
    private final int[][] selections;
    private final int[] counts;
    private final long[] toldWatermark;
    private final boolean[] toldIdle;

    private long watermark = NO_TIME;

    /** As last heard, the time before which the step beyond the edge takes no rows. */
    private long closedBefore = NO_TIME;

    /**
     * A partial result must never be late, since no dead letters can be made of it. That is certain only while this has
     * held time back ever since {@link #closedBefore} was true.
     */
    private boolean combines;

    private boolean heldSinceBarrier;

    Sender(
            Edge edge,
            Seat seat,
            FunctionContext functions,
            Consumer<byte[]> post,
            BooleanSupplier idle,
            Foretold.Teller teller) {
        this.edge = edge;
        this.seat = seat;
        this.post = post;
        this.idle = idle;
        this.teller = teller;
        targets = IntStream.range(0, seat.workers())
                .filter(target -> edge.links(seat.worker(), target))
                .toArray();
        keys = new GroupKeys(edge.keys());
        GroupedAggregate merging = edge.merging();
        combiner = merging == null ? null : new Combiner(merging, functions);
        releases = edge.sorting() ? new Releases() : null;
        selections = new int[seat.workers()][0];
        counts = new int[seat.workers()];
        toldWatermark = new long[seat.workers()];
        Arrays.fill(toldWatermark, NO_TIME);
        toldIdle = new boolean[seat.workers()];
        if (edge.from() instanceof StepPlan.Scan scan) {
            IntStream.range(0, scan.columns().size())
                    .filter(column -> !scan.used().contains(column))
                    .forEach(column -> blanks.put(
                            column, Vector.of(scan.columns().get(column).type())));
        }
    }

    @Override
    public void accept(Batch batch) {
        Combiner partial = combines ? combiner : null;
        long timely = Math.max(watermark, closedBefore);
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            if (partial != null && isTimely(batch, row, timely)) {
                partial.add(batch, row);
            } else {
                select(targets.length == 1 ? targets[0] : ownerOf(keys.encode(batch.columns(), row)), row);
            }
        }
        for (int target : targets) {
            if (counts[target] > 0) {
                send(batch.select(selections[target], counts[target]), target, timely);
                counts[target] = 0;
            }
        }
        if (releases != null) {
            releases.add(batch, watermark);
        }
        if (partial != null && partial.isFull()) {
            sendPartialResults(END_OF_TIME);
        }
    }

    private static boolean isTimely(Batch batch, int row, long earliest) {
        return batch.rowtimes()[row] >= earliest && batch.rowtimes()[row] <= batch.horizon();
    }

    private int ownerOf(int hash) {
        return edge.keys().isEmpty() ? Seat.GATHERER : Seat.ownerOf(GroupKeys.keyGroup(hash), seat.workers());
    }

    private void select(int target, int row) {
        if (counts[target] == selections[target].length) {
            selections[target] = Arrays.copyOf(selections[target], 16 + 2 * counts[target]);
        }
        selections[target][counts[target]++] = row;
    }

    private void send(Batch rows, int target, long timely) {
        if (releases != null
                && IntStream.range(0, rows.count()).anyMatch(i -> rows.rowtimes()[rows.rows()[i]] < timely)) {
            begin(target, Parcel.Content.RELEASE);
            Varints.write(closedBefore, parcel);
            Varints.write(releases.newest(watermark), parcel);
            post.accept(parcel.toByteArray());
        }
        begin(target, Parcel.Content.ROWS);
        BatchEncoder.encode(blanks.isEmpty() ? rows : blanked(rows), parcel);
        for (int i = 0; i < rows.count(); i++) {
            if (!isTimely(rows, rows.rows()[i], timely)) {
                int place = i;
                teller.foretell(edge.from(), rows, rows.rows()[i])
                        .ifPresent(letter -> enclose(place, Json.write(letter)));
            }
        }
        post.accept(parcel.toByteArray());
    }

    private Batch blanked(Batch rows) {
        Vector[] columns = rows.columns().clone();
        blanks.forEach((column, blank) -> {
            blank.reserve(rows.extent());
            Arrays.fill(blank.nulls, 0, rows.extent(), true);
            columns[column] = blank;
        });
        return rows.withColumns(columns);
    }

    private void enclose(int place, byte[] letter) {
        Varints.write(place, parcel);
        Varints.write(letter.length, parcel);
        parcel.write(letter);
    }

    private void sendPartialResults(long until) {
        if (combiner != null) {
            combiner.drain(until, this::ownerOf, (target, results) -> {
                begin(target, Parcel.Content.PARTIAL_RESULTS);
                parcel.write(results.array(), 0, results.size());
                post.accept(parcel.toByteArray());
            });
        }
    }

    private void begin(int target, Parcel.Content content) {
        Parcel.begin(edge, seat.worker(), target, content, watermark, parcel);
        toldWatermark[target] = watermark;
        toldIdle[target] = content == Parcel.Content.IDLENESS;
    }

    @Override
    public void advance(long time) {
        if (time > watermark) {
            sendPartialResults(time);
            watermark = time;
        }
    }

    /** Tells the time to the workers that have not heard it. */
    void flush() {
        boolean isIdle = idle.getAsBoolean();
        if (isIdle) {
            sendPartialResults(END_OF_TIME);
            combines = false;
            heldSinceBarrier = false;
        }
        for (int target : targets) {
            if (toldWatermark[target] != watermark || toldIdle[target] != isIdle) {
                begin(target, isIdle ? Parcel.Content.IDLENESS : Parcel.Content.NOTHING);
                post.accept(parcel.toByteArray());
            }
        }
    }

    /** Leaves nothing here that a checkpoint would have to hold. */
    void beforeBarrier() {
        sendPartialResults(END_OF_TIME);
        heldSinceBarrier = true;
        flush();
    }

    /** Learns how far the step beyond the edge had closed at the last barrier. */
    void closedAtBarrier(long time) {
        closedBefore = time;
        combines = heldSinceBarrier;
    }
}
