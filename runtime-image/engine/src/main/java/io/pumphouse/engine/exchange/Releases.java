package io.pumphouse.engine.exchange;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.spi.batch.Batch;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Tells the newest ROWTIME that one sort of all the rows sent would have passed on. Each worker's sort sees only its own
 * keys, and needs this to find the same rows late.
 */
final class Releases {
    /** Forgetting times only makes fewer rows late. */
    private static final int MOST_HELD = 1 << 18;

    private record Times(long[] values, long newest) {}

    private final Deque<Times> waiting = new ArrayDeque<>();
    private int held;
    private long released = Receiver.NO_TIME;

    /** The watermark up to which every waiting time has been looked at. */
    private long searched = Receiver.NO_TIME;

    void add(Batch batch, long watermark) {
        long[] times = new long[batch.count()];
        long newest = Receiver.NO_TIME;
        for (int i = 0; i < times.length; i++) {
            long time = batch.rowtimes()[batch.rows()[i]];
            times[i] = time <= batch.horizon() ? time : Receiver.NO_TIME;
            newest = Math.max(newest, times[i]);
            note(times[i], watermark);
        }
        waiting.add(new Times(times, newest));
        held += times.length;
        while (!waiting.isEmpty() && (waiting.element().newest <= watermark || held > MOST_HELD)) {
            Times oldest = waiting.remove();
            held -= oldest.values.length;
            note(oldest.newest, watermark);
        }
    }

    /** It is asked only for a row behind the watermark, so rows in time cost no search. */
    long newest(long watermark) {
        if (watermark > searched) {
            searched = watermark;
            for (Times times : waiting) {
                for (long time : times.values) {
                    note(time, watermark);
                }
            }
        }
        return released;
    }

    private void note(long time, long watermark) {
        if (time <= watermark) {
            released = Math.max(released, time);
        }
    }
}
