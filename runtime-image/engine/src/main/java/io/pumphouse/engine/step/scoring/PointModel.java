package io.pumphouse.engine.step.scoring;

import io.pumphouse.spi.batch.Vector;

/** What has been learnt from points. The same points in the same order give the same results, also across a snapshot. */
interface PointModel {
    /** Sets a row of the results for a point, and learns it. */
    void score(double[] point, Vector[] results, int row);

    /** Learns a point whose results were given before. */
    void learn(double[] point);

    byte[] snapshot();

    long heapBytes();
}
