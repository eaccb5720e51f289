package io.pumphouse.planner.api;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one planning hands to the next. Store it with {@link Json} before rolling its plans out. It holds inline options,
 * so keep it as safe as a Secret, but no value that was read from one.
 *
 * @param definitions what is in force of each resource
 * @param members the history of each pump and writer, also for a while after it was deleted
 */
public record Accepted(int version, Map<ResourceId, Definition> definitions, Map<ResourceId, MemberHistory> members) {
    public static final int VERSION = 1;
    public static final Accepted NONE = new Accepted(VERSION, Map.of(), Map.of());

    public Accepted {
        if (version > VERSION) {
            throw new IllegalArgumentException("the accepted specs were stored by a newer Pumphouse (form " + version
                    + "); upgrade to that version");
        }
    }

    /** Undoes {@link #byNamespace()}. */
    public static Accepted merge(Collection<Accepted> parts) {
        Accepted whole = empty();
        for (Accepted part : parts) {
            whole.definitions.putAll(part.definitions);
            whole.members.putAll(part.members);
        }
        return whole;
    }

    public Map<String, Accepted> byNamespace() {
        Map<String, Accepted> parts = new TreeMap<>();
        definitions.forEach((id, definition) -> parts.computeIfAbsent(id.namespace(), unused -> empty())
                .definitions
                .put(id, definition));
        members.forEach((id, history) ->
                parts.computeIfAbsent(id.namespace(), unused -> empty()).members.put(id, history));
        return parts;
    }

    /** For a pump that was told to run and never got a source open: it has nothing to lose by an edit. */
    public Accepted withoutRunOf(ResourceId pump) {
        Map<ResourceId, MemberHistory> histories = new TreeMap<>(members);
        histories.computeIfPresent(
                pump, (id, was) -> new MemberHistory(was.epoch(), null, was.footprint(), was.paused(), null, null));
        return new Accepted(version, definitions, histories);
    }

    private static Accepted empty() {
        return new Accepted(VERSION, new TreeMap<>(), new TreeMap<>());
    }

    @Override
    public String toString() {
        return definitions.keySet().toString();
    }
}
