package io.pumphouse.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The runs of one case. It fails unless all of one size give the same output. */
final class Contest {
    private final Case job;
    private final Rig rig;
    private final long rows;
    private final Map<Long, Digest> firstOutputs = new HashMap<>();

    Contest(Case job, Rig rig) {
        this.job = job;
        this.rig = rig;
        this.rows = job.effort().rows(rig.settings());
    }

    /** The sides take turns, so that a busy spell of the machine falls on all of them. */
    Outcome run() throws IOException, InterruptedException {
        Settings settings = rig.settings();
        Map<Side, Readings> results = new EnumMap<>(Side.class);
        for (int round = 0; round < settings.repeat; round++) {
            for (Side side : settings.sides) {
                if (job.sides().contains(side) && round < job.effort().runs(side, settings)) {
                    Readings readings = results.computeIfAbsent(
                            side, unused -> new Readings(rows, new ArrayList<>(), new ArrayList<>()));
                    readings.baseline().add(run(side, Readings.BASELINE_ROWS));
                    readings.full().add(run(side, rows));
                }
            }
        }
        return new Outcome(
                job.name(), job.title(), job.target(), job.inputs().get(0).id(), results);
    }

    private Usage run(Side side, long size) throws IOException, InterruptedException {
        Path run = rig.newRun(job.name());
        Usage usage = Usage.of(side.prepare(job, size, run), run);
        System.err.printf(
                Locale.ROOT, "%s, %s, %,d rows: %.2f CPU s%n", job.name(), side.title(), size, usage.cpuSeconds());
        if (side == Side.PUMPHOUSE && job.workers() > 1 && size == rows) {
            System.err.println("  " + Shuffle.of(run.resolve("log"), size));
        }
        if (side != Side.DISCARDING) {
            Digest output = job.transport().collect(run);
            Digest first = firstOutputs.computeIfAbsent(size, unused -> output);
            System.err.println("  " + output);
            if (output.count() == 0 && size == rows) {
                throw new IOException(side.title() + " wrote nothing; see " + run);
            }
            if (!output.equals(first)) {
                throw new IOException("outputs differ: " + side.title() + " wrote " + output + ", but the first run "
                        + first + "; see " + run);
            }
        }
        rig.discard(run);
        return usage;
    }
}
