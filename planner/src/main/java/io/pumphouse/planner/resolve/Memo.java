package io.pumphouse.planner.resolve;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Remembers the results that the latest planning of each namespace used. */
final class Memo<K, V> {
    private final Map<String, Map<K, V>> used = new HashMap<>();
    private final Map<String, Map<K, V>> earlier = new HashMap<>();

    V get(String namespace, K key, Supplier<V> compute) {
        return used.computeIfAbsent(namespace, unused -> new HashMap<>()).computeIfAbsent(key, unused -> {
            V known = earlier.getOrDefault(namespace, Map.of()).get(key);
            return known == null ? compute.get() : known;
        });
    }

    void forgetUnused(Predicate<String> planned) {
        earlier.keySet().removeIf(planned);
        used.forEach((namespace, results) -> {
            if (planned.test(namespace)) {
                earlier.put(namespace, results);
            }
        });
        used.keySet().removeIf(planned);
    }
}
