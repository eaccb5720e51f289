package io.pumphouse.engine.step.scoring;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.StatefulStep;
import io.pumphouse.model.plan.Scoring;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row to a model. A model is large, so a checkpoint mostly stores only the points since its last snapshot, and
 * a restore teaches it those again.
 */
public final class ScoringStep implements StatefulStep {
    private static final byte[] SNAPSHOT = {0, 0, 0};
    private static final byte[] POINTS_SINCE = {0, 0, 1};
    private static final int MOST_POINTS_SINCE = 256;

    /** A forest works in 32-bit numbers, and adds them up. */
    private static final double LARGEST = 1e30;

    /** Results are text of some size, so they are sent on this many at a time. */
    private static final int BATCH_ROWS = 64;

    private final Scoring plan;
    private final StateReader state;
    private final Receiver output;
    private final int[] coordinates;
    private final double[] point;
    private final Vector[] columns;
    private final Vector[] results;
    private final int[] slice = new int[BATCH_ROWS];
    private final ByteBuffer pointsSince;

    /** Null until a row needs it. */
    private @Nullable PointModel model;

    private boolean changed;

    public ScoringStep(Scoring plan, StateReader state, Receiver output) {
        this.plan = plan;
        this.state = state;
        this.output = output;
        coordinates = plan.coordinates().stream().mapToInt(Integer::intValue).toArray();
        point = new double[coordinates.length];
        columns = Vector.of(plan.columns());
        results = Arrays.copyOfRange(columns, plan.input().columns().size(), columns.length);
        pointsSince = ByteBuffer.allocate(MOST_POINTS_SINCE * point.length * Double.BYTES);
    }

    @Override
    public void accept(Batch batch) {
        if (model == null) {
            model = restore();
        }
        System.arraycopy(batch.columns(), 0, columns, 0, columns.length - results.length);
        for (int from = 0; from < batch.count(); from += BATCH_ROWS) {
            for (Vector result : results) {
                result.reset();
                result.reserve(batch.extent());
            }
            int count = Math.min(BATCH_ROWS, batch.count() - from);
            System.arraycopy(batch.rows(), from, slice, 0, count);
            for (int i = 0; i < count; i++) {
                score(model, slice[i]);
            }
            output.accept(batch.withColumns(columns).select(slice, count));
        }
    }

    private void score(PointModel scorer, int row) {
        if (!readPoint(row)) {
            for (Vector result : results) {
                result.setNull(row);
            }
            return;
        }
        scorer.score(point, results, row);
        changed = true;
        for (int i = 0; i < point.length && pointsSince.hasRemaining(); i++) {
            pointsSince.putDouble(point[i]);
        }
    }

    private boolean readPoint(int row) {
        for (int i = 0; i < point.length; i++) {
            Vector column = columns[coordinates[i]];
            point[i] = column instanceof DoubleVector doubles
                    ? doubles.values[row]
                    : (double) ((LongVector) column).values[row];
            if (column.nulls[row] || Double.isNaN(point[i]) || Math.abs(point[i]) > LARGEST) {
                return false;
            }
        }
        return true;
    }

    private PointModel restore() {
        byte[] snapshot = state.get(SNAPSHOT);
        PointModel restored = plan.model() instanceof Scoring.Forest forest
                ? new ForestModel(forest, point.length, snapshot)
                : new HotspotModel((Scoring.Hotspots) plan.model(), point.length, snapshot);
        pointsSince.clear();
        byte[] since = state.get(POINTS_SINCE);
        if (since != null) {
            pointsSince.put(since);
            for (DoubleBuffer points = ByteBuffer.wrap(since).asDoubleBuffer(); points.hasRemaining(); ) {
                points.get(point);
                restored.learn(point);
            }
        }
        return restored;
    }

    @Override
    public void advance(long watermark) {
        output.advance(watermark);
    }

    @Override
    public void checkpoint(StateWriter writer) {
        if (model == null || !changed) {
            return;
        }
        if (!pointsSince.hasRemaining()) {
            writer.put(SNAPSHOT, model.snapshot());
            pointsSince.clear();
        }
        writer.put(POINTS_SINCE, Arrays.copyOf(pointsSince.array(), pointsSince.position()));
        changed = false;
    }

    @Override
    public long heapBytes() {
        return model == null ? 0 : model.heapBytes();
    }

    @Override
    public void evict() {
        model = null;
    }
}
