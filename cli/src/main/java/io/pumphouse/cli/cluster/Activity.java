package io.pumphouse.cli.cluster;

import io.pumphouse.model.report.Bottleneck;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Shares;
import io.pumphouse.model.report.TimeSpent;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a member did between two of its pod's reports.
 *
 * @param shares null if the pod does not measure them
 * @param podCores the processors that its whole pod kept busy
 */
public record Activity(
        double rowsInPerSecond,
        double rowsOutPerSecond,
        @Nullable Long lagMillis,
        @Nullable Shares shares,
        boolean onWorkers,
        List<Bottleneck> bottlenecks,
        @Nullable Double podCores,
        @Nullable Double podCoreLimit) {

    public static Activity between(
            MemberReport before, MemberReport after, long millis, @Nullable Double cores, @Nullable Double coreLimit) {
        TimeSpent was = before.timeSpent();
        TimeSpent is = after.timeSpent();
        return new Activity(
                rate(before.counts().rowsIn(), after.counts().rowsIn(), millis),
                rate(before.counts().rowsOut(), after.counts().rowsOut(), millis),
                after.lagMillis(),
                was == null || is == null ? null : Shares.between(was, is, millis),
                is != null && is.onWorkers(),
                Bottleneck.between(before, after, millis, Instant.now().toEpochMilli() * 1000),
                cores,
                coreLimit);
    }

    private static double rate(long was, long is, long millis) {
        return Math.max(0, is - was) * 1000.0 / Math.max(1, millis);
    }

    /** Such as {@code 1,200/s} or {@code 0.7/s}. */
    public static String perSecond(double rate) {
        return String.format(Locale.ROOT, rate > 0 && rate < 10 ? "%.1f/s" : "%,.0f/s", rate);
    }
}
