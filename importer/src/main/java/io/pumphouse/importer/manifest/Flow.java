package io.pumphouse.importer.manifest;

import io.pumphouse.importer.ddl.Key;
import io.pumphouse.importer.query.ConvertedPump;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Which pumps read and write each stream. */
final class Flow {
    private final List<ConvertedPump> pumps;
    private final Map<Key, List<ConvertedPump>> users = new HashMap<>();

    Flow(List<ConvertedPump> pumps) {
        this.pumps = pumps;
        for (ConvertedPump pump : pumps) {
            pump.streams()
                    .forEach(stream -> users.computeIfAbsent(stream, unused -> new ArrayList<>())
                            .add(pump));
        }
    }

    List<ConvertedPump> users(Key stream) {
        return users.getOrDefault(stream, List.of());
    }

    boolean isRead(Key stream) {
        return users(stream).stream().anyMatch(pump -> pump.reads().contains(stream));
    }

    boolean isWritten(Key stream) {
        return users(stream).stream().anyMatch(pump -> stream.equals(pump.target()));
    }

    /** The longest that a SpringQL window, at any distance from this source, waited for late rows. */
    Optional<Duration> allowedDelay(Key source) {
        Set<Key> reached = new HashSet<>(Set.of(source));
        Deque<Key> next = new ArrayDeque<>(reached);
        List<Duration> delays = new ArrayList<>();
        while (!next.isEmpty()) {
            Key stream = next.pop();
            for (ConvertedPump pump : users(stream)) {
                if (pump.reads().contains(stream)) {
                    Optional.ofNullable(pump.allowedDelay()).ifPresent(delays::add);
                    Optional.ofNullable(pump.target()).filter(reached::add).ifPresent(next::push);
                }
            }
        }
        return delays.stream().max(Comparator.naturalOrder());
    }

    /** The groups of pumps that must share a runtime, since streams of this sort join them. */
    List<List<ConvertedPump>> pipelines(Predicate<Key> joins) {
        Set<Key> placed = new HashSet<>();
        Set<Key> followed = new HashSet<>();
        List<List<ConvertedPump>> pipelines = new ArrayList<>();
        for (ConvertedPump first : pumps) {
            if (!placed.add(first.header().key())) {
                continue;
            }
            List<ConvertedPump> members = new ArrayList<>(List.of(first));
            for (int i = 0; i < members.size(); i++) {
                for (Key stream : members.get(i).streams()) {
                    if (followed.add(stream) && joins.test(stream)) {
                        users(stream).stream()
                                .filter(pump -> placed.add(pump.header().key()))
                                .forEach(members::add);
                    }
                }
            }
            pipelines.add(members);
        }
        return pipelines;
    }
}
