package io.pumphouse.planner.admission;

import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.resolve.Inputs;
import io.pumphouse.planner.resolve.PlanningCache;
import io.pumphouse.planner.resolve.Resolver;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Refuses a write that brings a fault of the resource's own, or closes a cycle, and warns of all else. Keep one instance: it
 * remembers how the members are wired, which changes its speed and never its answer.
 */
public final class Admission {
    private final Catalog catalog;
    private final Namespaces namespaces;
    private final PlanningCache cache;
    private Wiring latest = Wiring.NONE;

    public Admission(Catalog catalog, Namespaces namespaces) {
        this.catalog = catalog;
        this.namespaces = namespaces;
        this.cache = new PlanningCache(catalog);
    }

    /** Takes what is stored, with the ConfigMaps and Secrets that it and the write refer to. */
    public synchronized Answer review(Write write, Resources stored) {
        if (write.isExempt()) {
            return Answer.allowing(List.of());
        }
        Hearing hearing = new Hearing(write, stored, this::resolver, latest);
        Answer answer = hearing.answer();
        latest = hearing.wiring();
        cache.forgetUnused();
        return write.wantsOnlyWarnings()
                ? Answer.allowing(Stream.concat(answer.refusals().stream(), answer.warnings().stream())
                        .toList())
                : answer;
    }

    /** How many column lists and pumps it has compiled. */
    public synchronized long compilations() {
        return cache.compilations();
    }

    /** It plans no namespace, and looks up only what it is asked. */
    private Resolver resolver(Resources resources) {
        return new Resolver(
                new Inputs(catalog, PlanningMode.CLUSTER, namespaces, cache, resources, Accepted.NONE, Set.of()),
                id -> false);
    }
}
