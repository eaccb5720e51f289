package io.pumphouse.engine.step.window;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The entries in memory that have timers. Those that share one are kept together, which makes them cheap. */
final class Timers<S> {
    private final NavigableMap<Long, List<Keyed<S>>> byTime = new TreeMap<>();

    long first() {
        return byTime.isEmpty() ? Keyed.NEVER : byTime.firstKey();
    }

    void set(Keyed<S> entry, long time) {
        if (entry.timer != Keyed.NEVER) {
            List<Keyed<S>> peers = requireNonNull(byTime.get(entry.timer));
            Keyed<S> last = peers.remove(peers.size() - 1);
            if (entry.timerPlace < peers.size()) {
                last.timerPlace = entry.timerPlace;
                peers.set(last.timerPlace, last);
            } else if (peers.isEmpty()) {
                byTime.remove(entry.timer);
            }
        }
        entry.timer = time;
        if (time != Keyed.NEVER) {
            List<Keyed<S>> peers = byTime.computeIfAbsent(time, unused -> new ArrayList<>(1));
            entry.timerPlace = peers.size();
            peers.add(entry);
        }
    }

    /** Takes out the entries with the first timer. */
    List<Keyed<S>> pollFirst() {
        List<Keyed<S>> entries = byTime.pollFirstEntry().getValue();
        for (Keyed<S> entry : entries) {
            entry.timer = Keyed.NEVER;
        }
        return entries;
    }

    void drain(Consumer<Keyed<S>> taker) {
        byTime.values().forEach(entries -> entries.forEach(taker));
        byTime.clear();
    }
}
