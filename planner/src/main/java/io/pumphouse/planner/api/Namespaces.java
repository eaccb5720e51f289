package io.pumphouse.planner.api;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The namespaces whose resources are planned.
 *
 * @param listed empty for all
 */
public record Namespaces(Set<String> listed) {
    public static final Namespaces ALL = new Namespaces(Set.of());

    /** Reads names with commas or blanks between them. */
    public static Namespaces parse(String text) {
        Set<String> names = Arrays.stream(text.split("[,\\s]+"))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
        for (String name : names) {
            if (!name.matches("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")) {
                throw new IllegalArgumentException("'" + name + "' is not the name of a namespace; list names in lower"
                        + " case with commas between them, or none for all");
            }
        }
        return new Namespaces(names);
    }

    public boolean isAll() {
        return listed.isEmpty();
    }

    public boolean includes(String namespace) {
        return isAll() || listed.contains(namespace);
    }
}
