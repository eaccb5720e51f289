package io.pumphouse.model.report;

import java.util.Map;
import java.util.TreeMap;

/** The parts of {@link TimeSpent}, each as a share from 0 to 1 of the time between two reports. */
public record Shares(
        Map<String, Double> sources,
        Map<String, Double> lookups,
        double steps,
        double pipelineSteps,
        double checkpoints,
        double sink) {

    public static Shares between(TimeSpent was, TimeSpent is, long elapsedMillis) {
        return new Shares(
                shares(was.sources(), is.sources(), elapsedMillis),
                shares(was.lookups(), is.lookups(), elapsedMillis),
                share(was.steps(), is.steps(), elapsedMillis),
                share(was.pipelineSteps(), is.pipelineSteps(), elapsedMillis),
                share(was.checkpoints(), is.checkpoints(), elapsedMillis),
                share(was.sink(), is.sink(), elapsedMillis));
    }

    private static Map<String, Double> shares(Map<String, Long> was, Map<String, Long> is, long elapsedMillis) {
        Map<String, Double> shares = new TreeMap<>();
        is.forEach((name, total) -> shares.put(name, share(was.getOrDefault(name, 0L), total, elapsedMillis)));
        return shares;
    }

    /** A total that has fallen started again from zero. */
    private static double share(long was, long is, long elapsedMillis) {
        return Math.min(1, (is < was ? is : is - was) / (double) Math.max(1, elapsedMillis));
    }
}
