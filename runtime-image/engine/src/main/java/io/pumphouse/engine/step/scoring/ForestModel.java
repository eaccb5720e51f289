package io.pumphouse.engine.step.scoring;

import com.amazon.randomcutforest.RandomCutForest;
import com.amazon.randomcutforest.returntypes.DiVector;
import com.amazon.randomcutforest.state.RandomCutForestMapper;
import com.amazon.randomcutforest.state.RandomCutForestState;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pumphouse.model.Json;
import io.pumphouse.model.plan.Scoring;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** RANDOM_CUT_FOREST. No other class names the library, so it is loaded only for a pump that needs it. */
final class ForestModel implements PointModel {
    /** Fixed, so that rows which are read again after a crash get the scores that they had. */
    private static final long SEED = 1;

    private static final int BYTES_PER_SAMPLE = 48;

    /** The library's state is beans with is-getters, which {@link Json} leaves out. */
    private static final ObjectMapper BEANS = new ObjectMapper();

    private final Scoring.Forest plan;
    private final RandomCutForest forest;
    private final float[] narrow;

    ForestModel(Scoring.Forest plan, int coordinates, byte @Nullable [] snapshot) {
        this.plan = plan;
        narrow = new float[coordinates];
        forest = snapshot == null ? plant(plan, coordinates) : read(snapshot);
    }

    private static RandomCutForest plant(Scoring.Forest plan, int coordinates) {
        return RandomCutForest.builder()
                .numberOfTrees(plan.trees())
                .sampleSize(plan.sampleSize())
                .outputAfter(plan.sampleSize())
                .timeDecay(1.0 / plan.timeDecay())
                .dimensions(coordinates * plan.shingleSize())
                .shingleSize(plan.shingleSize())
                .internalShinglingEnabled(true)
                .randomSeed(SEED)
                .build();
    }

    @Override
    public void score(double[] point, Vector[] results, int row) {
        ((DoubleVector) results[0]).set(row, forest.getAnomalyScore(narrowed(point)));
        if (!plan.explained().isEmpty()) {
            byte[] json = Json.write(explain(forest.getAnomalyAttribution(narrowed(point))));
            ((BytesVector) results[1]).set(row, json, 0, json.length);
        }
        learn(point);
    }

    /** A column's share is that of all its places in the shingle. */
    private ObjectNode explain(DiVector shares) {
        ObjectNode explanation = BEANS.createObjectNode();
        for (int column = 0; column < narrow.length; column++) {
            double high = 0;
            double low = 0;
            for (int place = column; place < shares.getDimensions(); place += narrow.length) {
                high += shares.high[place];
                low += shares.low[place];
            }
            ObjectNode share = explanation.putObject(plan.explained().get(column));
            if (plan.withDirection()) {
                share.put("DIRECTION", high > low ? "HIGH" : "LOW").put("STRENGTH", rounded(Math.abs(high - low)));
            }
            share.put("ATTRIBUTION_SCORE", rounded(high + low));
        }
        return explanation;
    }

    private static String rounded(double share) {
        return String.format(Locale.ROOT, "%.4f", share);
    }

    @Override
    public void learn(double[] point) {
        forest.update(narrowed(point));
    }

    private float[] narrowed(double[] point) {
        for (int i = 0; i < point.length; i++) {
            // Adding zero turns -0.0, which the trees cannot cut from 0.0, into that.
            narrow[i] = (float) point[i] + 0f;
        }
        return narrow;
    }

    @Override
    public byte[] snapshot() {
        try {
            return BEANS.writeValueAsBytes(mapper().toState(forest));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static RandomCutForest read(byte[] snapshot) {
        try {
            return mapper().toModel(BEANS.readValue(snapshot, RandomCutForestState.class), SEED);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without their cuts the trees would be grown anew, and score differently. */
    private static RandomCutForestMapper mapper() {
        RandomCutForestMapper mapper = new RandomCutForestMapper();
        mapper.setSaveTreeStateEnabled(true);
        mapper.setSaveExecutorContextEnabled(true);
        return mapper;
    }

    /** Each sample has a point, and a node with the two corners of its box. */
    @Override
    public long heapBytes() {
        return (long) plan.trees() * plan.sampleSize() * (BYTES_PER_SAMPLE + 3L * Float.BYTES * forest.getDimensions());
    }
}
