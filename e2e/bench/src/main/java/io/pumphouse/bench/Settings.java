package io.pumphouse.bench;

import java.util.EnumSet;
import picocli.CommandLine.Option;

/** What the command line says of how to measure. */
final class Settings {
    @Option(names = "--side", split = ",", paramLabel = "NAME", description = "The engines to run.")
    EnumSet<Side> sides = EnumSet.allOf(Side.class);

    @Option(names = "--rows", description = "Input rows. Nexmark and the workers take two fifths of them.")
    long rows = 5_000_000;

    @Option(
            names = "--repeat",
            description = "Runs of Pumphouse, of which the median counts. Slow cases have one fewer.")
    int repeat = 3;

    @Option(names = "--flink-repeat", description = "The same for Flink, but never more than --repeat.")
    int flinkRepeat = 2;

    @Option(names = "--seed", description = "Of the input.")
    long seed = 20_260_101;

    @Option(
            names = "--shape",
            split = ",",
            paramLabel = "NAME",
            description =
                    "Makes the orders harder: ${COMPLETION-CANDIDATES}. WIDE and SKEWED want a tenth of the rows.")
    EnumSet<Shape> shapes = EnumSet.noneOf(Shape.class);

    @Option(names = "--keep", description = "Keeps each run's job, log, state and result files.")
    boolean keep;
}
