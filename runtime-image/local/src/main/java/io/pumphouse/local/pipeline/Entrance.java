package io.pumphouse.local.pipeline;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.codec.StoredRow;
import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.engine.step.Query;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.spi.batch.Batch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where rows, time and replayed dead letters go into a pump's query. */
final class Entrance {
    /** In a dead letter's entry, parts the stream from the one scan of it that the row is for. */
    static final String AT_SCAN = "#";

    private final PumpNode pump;
    private final PumpPlan plan;
    private final Query query;
    private final Map<QualifiedName, List<Receiver>> entries = new HashMap<>();

    /** While a dead letter is replayed through one scan, that scan. */
    private @Nullable Receiver onlyEntry;

    Entrance(PumpNode pump, Query query) {
        this.pump = pump;
        this.plan = pump.plan();
        this.query = query;
        for (StreamPlan input : plan.inputs()) {
            entries.put(
                    input.name(),
                    PumpNode.scans(plan, input)
                            .filter(scan -> query.has(scan.id()))
                            .map(scan -> query.entry(scan.id()))
                            .toList());
        }
    }

    /** Whether a scan of the stream is among the steps that run here. */
    boolean scansHere(StreamPlan stream) {
        return !entries.getOrDefault(stream.name(), List.of()).isEmpty();
    }

    /** Gives rows to the query. If that throws {@link StoppedAtRow}, exactly the rows before that one were taken. */
    void enter(Arrival arrival) {
        pump.around().taps().offer(pump.id(), arrival.stream(), arrival.used(), arrival.batch());
        enter(arrival, arrival.batch().withOrigins(arrival));
    }

    private void enter(Arrival arrival, Batch batch) {
        pump.moved();
        try {
            List<Receiver> scans = requireNonNull(entries.get(arrival.stream().name()));
            for (Receiver entry : onlyEntry == null ? scans : List.of(onlyEntry)) {
                entry.accept(batch);
            }
            pump.state().rowsIn += batch.count();
        } catch (StoppedAtRow stop) {
            int earlier = Arrays.binarySearch(batch.rows(), 0, batch.count(), stop.row);
            if (stop.earlierRowsUntaken) {
                enter(arrival, batch.select(batch.rows(), earlier));
            } else {
                pump.state().rowsIn += earlier;
            }
            throw stop;
        }
    }

    void advance(StreamPlan stream, long watermark) {
        for (Receiver entry : entries.getOrDefault(stream.name(), List.of())) {
            entry.advance(watermark);
        }
    }

    boolean replayAt(StreamInput input, BadRow letter) {
        String stream = input.stream().name().toString();
        onlyEntry = PumpNode.scans(plan, input.stream())
                .filter(scan -> letter.entry().equals(stream + AT_SCAN + scan.id()))
                .map(scan -> query.entry(scan.id()))
                .findFirst()
                .orElse(null);
        try {
            return (onlyEntry != null || letter.entry().equals(stream)) && input.replay(letter);
        } finally {
            onlyEntry = null;
        }
    }

    boolean replayAtStep(String id, StoredRow row) {
        boolean fits = plan.query()
                .tree()
                .anyMatch(step -> step.id().equals(id)
                        && step.inputs().size() == 1
                        && step.inputs().get(0).columns().equals(row.columns()));
        if (fits) {
            query.entry(id).accept(row.batch());
        }
        return fits;
    }
}
