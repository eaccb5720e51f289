package io.pumphouse.planner.resolve;

import static java.util.Objects.requireNonNull;

import io.pumphouse.crds.MemberStatus;
import io.pumphouse.crds.Pump;
import io.pumphouse.model.Json;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What stays the same throughout one planning: each resource as it is now, and as it was last accepted. */
public final class Inputs {
    final Catalog catalog;
    final PlanningCache cache;
    final Resources resources;
    final Namespaces namespaces;
    private final PlanningMode mode;
    private final Map<ResourceId, Definition> current = new LinkedHashMap<>();
    private final Map<ResourceId, Definition> accepted = new HashMap<>();
    private final Set<ResourceId> edited = new HashSet<>();

    public Inputs(
            Catalog catalog,
            PlanningMode mode,
            Namespaces namespaces,
            PlanningCache cache,
            Resources resources,
            Accepted before) {
        this.catalog = catalog;
        this.mode = mode;
        this.namespaces = namespaces;
        this.cache = cache;
        this.resources = resources;
        new TreeMap<>(resources.declared()).forEach((id, resource) -> {
            Definition now = Definitions.of(id, resource, resources);
            Definition then = before.definitions().get(id);
            current.put(id, now);
            if (then != null && Objects.equals(then.uid(), now.uid())) {
                accepted.put(id, then);
                // A number may come back from storage as another Java type.
                if (then.equals(now) || Arrays.equals(Json.write(then), Json.write(now))) {
                    current.put(id, then);
                } else {
                    edited.add(id);
                }
            }
        });
    }

    public Catalog catalog() {
        return catalog;
    }

    public PlanningMode mode() {
        return mode;
    }

    /** Whether a pump's pod reports that it has never got its source open, as with a misspelled topic. */
    public boolean hasNeverRead(ResourceId id) {
        if (!(resources.declared().get(id) instanceof Pump pump) || pump.getStatus() == null) {
            return false;
        }
        MemberStatus status = pump.getStatus();
        // One that fails as it starts reports no counts.
        boolean noRows = status.rowsIn() == null ? "Failed".equals(status.phase()) : status.rowsIn() == 0;
        return noRows && status.delivery() == null;
    }

    /** Servers, then streams, then members, then runtimes. */
    public Set<ResourceId> ids() {
        return current.keySet();
    }

    public Definition current(ResourceId id) {
        return requireNonNull(current.get(id));
    }

    public @Nullable Definition accepted(ResourceId id) {
        return accepted.get(id);
    }

    /** Those that differ from an accepted version, which can stand in for them. */
    public Set<ResourceId> edited() {
        return edited;
    }
}
