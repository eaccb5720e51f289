package io.pumphouse.bench;

import io.pumphouse.testkit.Figure;
import java.io.IOException;

/** One figure from each of several runs of both engines. They take turns, so that a busy spell falls on both. */
record Turns(double[] pumphouse, double[] flink) {
    interface Run {
        double of(Side side) throws IOException, InterruptedException;
    }

    static Turns take(Rig rig, int rounds, Run run) throws IOException, InterruptedException {
        double[] pumphouse = new double[rig.settings().sides.contains(Side.PUMPHOUSE) ? rounds : 0];
        double[] flink = new double[rig.settings().sides.contains(Side.FLINK) ? rounds : 0];
        for (int round = 0; round < rounds; round++) {
            if (round < pumphouse.length) {
                pumphouse[round] = run.of(Side.PUMPHOUSE);
            }
            if (round < flink.length) {
                flink[round] = run.of(Side.FLINK);
            }
        }
        return new Turns(pumphouse, flink);
    }

    boolean hasBoth() {
        return pumphouse.length > 0 && flink.length > 0;
    }

    double ratio() {
        return Figure.median(pumphouse) / Figure.median(flink);
    }

    String describe(String format, String unit) {
        return Figure.spread(format, unit, pumphouse) + "; Flink " + Figure.spread(format, unit, flink);
    }
}
