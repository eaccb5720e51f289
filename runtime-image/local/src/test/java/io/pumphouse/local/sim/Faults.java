package io.pumphouse.local.sim;

import java.io.IOException;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Decides, at each named point, whether the process dies there. */
public final class Faults {
    /** Nothing catches it, so no clean-up runs. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1;

        Crash(String point) {
            super(point, null, false, false);
        }
    }

    private final Random random;
    public final Map<String, Integer> crashes = new TreeMap<>();
    public double crashRate;
    public double outageRate;
    public Predicate<String> alwaysCrash = point -> false;

    /** How many milliseconds pass at a point. */
    public ToLongFunction<String> delay = point -> 0;

    LongConsumer waiting = millis -> {};

    Faults(Random random) {
        this.random = random;
    }

    void point(String name) {
        waiting.accept(delay.applyAsLong(name));
        if (alwaysCrash.test(name) || random.nextDouble() < crashRate) {
            crashes.merge(name, 1, Integer::sum);
            throw new Crash(name);
        }
    }

    /** A point in a call to an outside system, which may also fail. */
    void call(String name) throws IOException {
        point(name);
        if (random.nextDouble() < outageRate) {
            throw new IOException("connection reset at " + name);
        }
    }
}
