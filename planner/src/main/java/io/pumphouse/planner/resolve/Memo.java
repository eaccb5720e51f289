package io.pumphouse.planner.resolve;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Remembers the results that the latest planning used. */
final class Memo<K, V> {
    private Map<K, V> used = new HashMap<>();
    private Map<K, V> earlier = new HashMap<>();

    V get(K key, Supplier<V> compute) {
        V value = used.get(key);
        if (value == null) {
            V known = earlier.get(key);
            value = known == null ? compute.get() : known;
            used.put(key, value);
        }
        return value;
    }

    void forgetUnused() {
        earlier = used;
        used = new HashMap<>();
    }
}
