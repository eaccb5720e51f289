package io.pumphouse.planner.api;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Compares large maps that mostly hold the very same values. */
public final class Differences {
    private Differences() {}

    /** The keys that were added or removed, or have another value. */
    public static <K, V> Set<K> between(Map<K, V> earlier, Map<K, V> later) {
        Map<K, V> differing = new HashMap<>(earlier);
        later.forEach((key, value) -> {
            if (!Objects.equals(differing.remove(key), value)) {
                differing.put(key, value);
            }
        });
        return differing.keySet();
    }
}
