package io.pumphouse.local.tap;

import io.pumphouse.local.work.Scheduler;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.report.TapPage;
import io.pumphouse.spi.batch.Batch;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The taps that are open on a host. A reader polls, so a pipeline never waits for one: what does not fit between two
 * reads is dropped and counted, and a tap that is not read is forgotten. They outlast a pipeline's restart.
 */
public final class Taps {
    static final int MOST = 8;

    private static final long FORGOTTEN_AFTER_MILLIS = 15_000;

    private final Scheduler clock;
    private final Map<String, Catch> open = new ConcurrentHashMap<>();

    public Taps(Scheduler clock) {
        this.clock = clock;
    }

    /** Shows them rows that a pump has put into a stream. */
    public void offer(MemberId pump, StreamPlan stream, Batch batch) {
        if (!open.isEmpty()) {
            offer(
                    pump,
                    stream,
                    IntStream.range(0, stream.columns().size()).boxed().toList(),
                    batch);
        }
    }

    /** The same for rows that a pump has read, of which only the columns at these places hold values. */
    public void offer(MemberId pump, StreamPlan stream, List<Integer> places, Batch batch) {
        if (open.isEmpty()) {
            return;
        }
        forgetUnread();
        TapTarget.Point point = new TapTarget.Point(pump, stream.name());
        for (Catch tap : open.values()) {
            if (tap.points.contains(point)) {
                tap.add(stream.columns(), places, batch);
            }
        }
    }

    /**
     * Empties a tap, and opens it if it is new.
     *
     * @throws IllegalStateException if the target's rows do not pass here, or too many taps are open
     */
    public TapPage read(String id, TapTarget target, RuntimePlan plan, Predicate<MemberId> onWorkers, SecretMask mask) {
        TapTarget.Points found = target.locate(plan, onWorkers);
        Catch tap;
        boolean fresh;
        synchronized (this) {
            forgetUnread();
            Catch known = open.get(id);
            fresh = known == null;
            if (fresh && open.size() >= MOST) {
                throw new IllegalStateException(MOST + " taps are open on this runtime, which is the most; end one");
            }
            tap = known == null ? new Catch() : known;
            tap.readAtMillis = clock.nowMillis();
            tap.points = found.points();
            open.put(id, tap);
        }
        return tap.take(mask, fresh, found.notes());
    }

    public void close(String id) {
        open.remove(id);
    }

    private void forgetUnread() {
        long now = clock.nowMillis();
        open.values().removeIf(tap -> now - tap.readAtMillis > FORGOTTEN_AFTER_MILLIS);
    }
}
