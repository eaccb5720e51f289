package io.pumphouse.planner.resolve;

import io.pumphouse.planner.api.Footprint;
import io.pumphouse.planner.api.ResourceId;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How the resources of one namespace bear on other namespaces, noted while they are planned, under every choice of
 * versions that is tried. A rule that looks at two resources together must note here what joins them.
 */
public final class Reach {
    /** @param how whatever else of the use shows in the planning of the target's namespace */
    private record Use(ResourceId target, Object how) {}

    private final String namespace;
    private final Set<Use> uses = new HashSet<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> joined = new HashSet<>();
    private final Set<String> placesRead = new HashSet<>();
    private final Set<String> placesWritten = new HashSet<>();
    private boolean restless;

    public Reach(String namespace) {
        this.namespace = namespace;
    }

    /** It depends on a resource, which need not exist. */
    public void use(ResourceId target, Object how) {
        if (!target.namespace().equals(namespace)) {
            uses.add(new Use(target, how));
            used.add(target.namespace());
        }
    }

    /** It has a part in a runtime, a pipeline or a port of that namespace. */
    public void join(String other) {
        joined.add(other);
    }

    public void occupy(Footprint footprint) {
        join(footprint.runtime().namespace());
        footprint.joins().forEach(stream -> join(stream.namespace()));
        footprint.inputs().forEach(input -> placesRead.addAll(input.places()));
        placesWritten.addAll(footprint.output().places());
    }

    /** It competes for something that belongs to no namespace. */
    public void contend(String prize) {
        placesRead.add(prize);
        placesWritten.add(prize);
    }

    /** Its outcome may change though nothing that it reaches does, so it is in every planning. */
    public void keepPlanning() {
        restless = true;
    }

    public boolean isRestless() {
        return restless;
    }

    /** Whether the other must be planned whenever this one is. Cycles and rewinds are found by looking downstream. */
    public boolean draws(Reach other) {
        return joined.contains(other.namespace)
                || other.joined.contains(namespace)
                || other.used.contains(namespace)
                || !Collections.disjoint(other.placesRead, placesWritten);
    }

    /** The namespaces that it has joined, or uses in another way than it did. */
    public Stream<String> touchedSince(Reach earlier) {
        Stream<Use> changed = Stream.concat(
                uses.stream().filter(use -> !earlier.uses.contains(use)),
                earlier.uses.stream().filter(use -> !uses.contains(use)));
        return Stream.concat(joined.stream(), changed.map(use -> use.target().namespace()));
    }
}
