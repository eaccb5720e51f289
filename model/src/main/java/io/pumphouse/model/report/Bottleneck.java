package io.pumphouse.model.report;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Why a running member is behind, as two of its reports show it.
 *
 * @param subject the stream, table or split; empty where the member itself says which
 * @param busy the share of the time, from 0 to 1, that went on it
 */
public record Bottleneck(Kind kind, String subject, double busy) {
    /** Less than this is the ordinary wait for a checkpoint or a poll. */
    public static final long NOTABLE_LAG_MILLIS = 2000;

    private static final double BUSY = 0.6;
    private static final long STALE_MICROS = 60_000_000;

    public enum Kind {
        SOURCE,
        LOOKUP,
        /** Its pipeline's thread is taken up by queries. */
        CPU,
        /** That thread is taken up by storing state. */
        CHECKPOINT,
        SINK,
        /** Rows are read, but windows stay open as the watermark stands. */
        TIME
    }

    /** Empty if it keeps up, if its lag is that of a feeder, or if either report has no times. */
    public static List<Bottleneck> between(
            MemberReport before, MemberReport after, long elapsedMillis, long nowMicros) {
        List<Bottleneck> found = new ArrayList<>();
        TimeSpent was = before.timeSpent();
        TimeSpent is = after.timeSpent();
        if (was != null && is != null) {
            Shares shares = Shares.between(was, is, elapsedMillis);
            boolean rowsWait = is.sinkLagMillis() >= NOTABLE_LAG_MILLIS;
            boolean sinkBusy = rowsWait && shares.sink() >= BUSY;
            // Where the source cannot tell its lag, or all of it is a wait beside an idle sink, a busy thread is the
            // sign.
            long readingLag = requireNonNullElse(after.lagMillis(), NOTABLE_LAG_MILLIS) - is.sinkLagMillis();
            if (readingLag >= NOTABLE_LAG_MILLIS || (is.sinkLagMillis() > 0 && !sinkBusy)) {
                busiest(shares).ifPresent(found::add);
            }
            if (sinkBusy || (rowsWait && found.isEmpty())) {
                found.add(new Bottleneck(Kind.SINK, "", shares.sink()));
            }
        }
        Long watermark = after.watermarkMicros();
        if (after.watermarkHeldBy() != null
                && Objects.equals(watermark, before.watermarkMicros())
                && (was == null || is == null || Objects.equals(was.watermarkNowMicros(), is.watermarkNowMicros()))
                && (watermark == null ? after.counts().rowsIn() > 0 : nowMicros - watermark > STALE_MICROS)) {
            found.add(new Bottleneck(Kind.TIME, after.watermarkHeldBy(), 0));
        }
        return found;
    }

    /** The slowest thread keeps the others waiting, so it is the busiest. */
    private static Optional<Bottleneck> busiest(Shares shares) {
        List<Bottleneck> threads = new ArrayList<>();
        threads.add(new Bottleneck(
                shares.checkpoints() > shares.pipelineSteps() ? Kind.CHECKPOINT : Kind.CPU,
                "",
                Math.min(1, shares.pipelineSteps() + shares.checkpoints())));
        shares.lookups().forEach((table, share) -> threads.add(new Bottleneck(Kind.LOOKUP, table, share)));
        shares.sources().forEach((stream, share) -> threads.add(new Bottleneck(Kind.SOURCE, stream, share)));
        return threads.stream()
                .max(Comparator.comparingDouble(Bottleneck::busy))
                .filter(thread -> thread.busy >= BUSY);
    }
}
