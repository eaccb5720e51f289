package io.pumphouse.planner.api;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;

/** Compares large maps that mostly hold the very same values. */
public final class Differences {
    private Differences() {}

    /** The keys that were added or removed, or have another value. */
    public static <K, V> Set<K> between(Map<K, V> earlier, Map<K, V> later) {
        Map<K, V> lookup = earlier instanceof SortedMap ? new HashMap<>(earlier) : earlier;
        Set<K> differing = new HashSet<>();
        int kept = 0;
        for (Map.Entry<K, V> entry : later.entrySet()) {
            V was = lookup.get(entry.getKey());
            kept += was == null ? 0 : 1;
            if (!Objects.equals(was, entry.getValue())) {
                differing.add(entry.getKey());
            }
        }
        if (kept < earlier.size()) {
            earlier.keySet().stream().filter(key -> !later.containsKey(key)).forEach(differing::add);
        }
        return differing;
    }
}
