package io.pumphouse.planner;

import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.References;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.change.Replanning;
import io.pumphouse.planner.resolve.Definitions;
import io.pumphouse.planner.resolve.Inputs;
import io.pumphouse.planner.resolve.PlanningCache;
import java.time.Instant;

/**
 * A pure function from resources and what was accepted before to plans, verdicts and what is accepted now. Keep one
 * instance: it remembers compiled SQL and its last outcome, which changes its speed and never its answer. So a
 * ConfigMap or Secret that it was given must be replaced, not changed in place.
 */
public final class Planner {
    private final Catalog catalog;
    private final PlanningMode mode;
    private final Namespaces namespaces;
    private final PlanningCache cache;
    private final Replanning replanning = new Replanning();

    public Planner(Catalog catalog, PlanningMode mode) {
        this(catalog, mode, Namespaces.ALL);
    }

    public Planner(Catalog catalog, PlanningMode mode, Namespaces namespaces) {
        this.namespaces = namespaces;
        this.catalog = catalog;
        this.mode = mode;
        this.cache = new PlanningCache(catalog);
    }

    public Namespaces namespaces() {
        return namespaces;
    }

    /** What current and accepted specs refer to. The ConfigMaps and Secrets of {@code resources} are not looked at. */
    public static References references(Resources resources, Accepted before) {
        return Definitions.references(resources, before);
    }

    public synchronized Outcome plan(Resources resources, Accepted before, Instant now) {
        return replanning.plan(
                resources,
                before,
                now,
                scope -> new Inputs(catalog, mode, namespaces, cache, resources, before, scope));
    }

    /** How many column lists and pumps it has compiled: the costly part of planning. */
    public synchronized long compilations() {
        return cache.compilations();
    }
}
