package io.pumphouse.planner;

import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.References;
import io.pumphouse.planner.api.Resources;
import java.time.Instant;

/**
 * A pure function from resources and what was accepted before to plans, verdicts and what is accepted now. Keep one
 * instance: it remembers compiled SQL, which changes its speed and never its answer.
 */
public final class Planner {
    public Planner(Catalog catalog, PlanningMode mode) {}

    /** What current and accepted specs refer to. The ConfigMaps and Secrets of {@code resources} are not looked at. */
    public static References references(Resources resources, Accepted before) {
        throw new UnsupportedOperationException();
    }

    public Outcome plan(Resources resources, Accepted before, Instant now) {
        throw new UnsupportedOperationException();
    }
}
