package io.pumphouse.engine.order;

import static io.pumphouse.engine.step.Receiver.NO_TIME;

import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The new ROWTIMEs of rows that came ahead of their input's watermark, each under its old ROWTIME. */
final class EarlyTimes {
    private static final int MOST = 256;

    private final NavigableMap<Long, Long> byOldTime = new TreeMap<>();

    void add(long oldTime, long newTime) {
        byOldTime.merge(oldTime, newTime, Math::max);
        if (byOldTime.size() > MOST) {
            halve();
        }
    }

    /** Every other time waits for the next. That may delay a watermark, and never hastens one. */
    private void halve() {
        Iterator<Map.Entry<Long, Long>> entries = byOldTime.entrySet().iterator();
        for (int pairs = byOldTime.size() / 2; pairs > 0; pairs--) {
            long first = entries.next().getValue();
            entries.remove();
            Map.Entry<Long, Long> second = entries.next();
            second.setValue(Math.max(first, second.getValue()));
        }
    }

    /** Removes those up to an old time, and gives the newest of them. */
    long takeUpTo(long oldTime) {
        long newest = NO_TIME;
        while (!byOldTime.isEmpty() && byOldTime.firstKey() <= oldTime) {
            newest = Math.max(newest, byOldTime.pollFirstEntry().getValue());
        }
        return newest;
    }

    int storedBytes() {
        return byOldTime.size() * 2 * Long.BYTES;
    }

    void write(ByteBuffer out) {
        byOldTime.forEach((oldTime, newTime) -> out.putLong(oldTime).putLong(newTime));
    }

    void read(ByteBuffer in) {
        while (in.hasRemaining()) {
            add(in.getLong(), in.getLong());
        }
    }
}
