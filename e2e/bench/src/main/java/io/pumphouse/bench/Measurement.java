package io.pumphouse.bench;

import java.io.IOException;

/** A part of the benchmark, which records what it finds in {@link io.pumphouse.testkit.Figures}. */
interface Measurement {
    /** What {@code --case} calls it. The part before a slash, as in {@code nexmark/q3}, chooses a whole family. */
    String name();

    /** Throws if a run fails or gives a wrong result; a missed target is only recorded */
    void measure(Rig rig) throws IOException, InterruptedException;
}
