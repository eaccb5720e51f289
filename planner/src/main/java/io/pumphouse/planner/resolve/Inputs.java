package io.pumphouse.planner.resolve;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.CustomResource;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What stays the same throughout one planning: each resource as it is now, and as it was last accepted. */
public final class Inputs {
    final Catalog catalog;
    final PlanningCache cache;
    final Resources resources;
    final Namespaces namespaces;
    private final PlanningMode mode;
    private final Accepted before;
    private final Set<String> scope;
    private final Set<ResourceId> ids = new TreeSet<>();
    private final Map<ResourceId, Definition> current = new HashMap<>();
    private final Set<ResourceId> edited = new HashSet<>();
    private final Set<String> withEditedDefinitions = new HashSet<>();
    private final Map<String, List<ResourceId>> byNamespace = new HashMap<>();
    private final Map<String, Reach> reaches = new HashMap<>();

    /** With every namespace that has a resource in scope. */
    public Inputs(
            Catalog catalog,
            PlanningMode mode,
            Namespaces namespaces,
            PlanningCache cache,
            Resources resources,
            Accepted before) {
        this(
                catalog,
                mode,
                namespaces,
                cache,
                resources,
                before,
                resources.declared().keySet().stream()
                        .map(ResourceId::namespace)
                        .collect(Collectors.toSet()));
    }

    /** Namespaces outside the scope are not planned, only looked into. */
    public Inputs(
            Catalog catalog,
            PlanningMode mode,
            Namespaces namespaces,
            PlanningCache cache,
            Resources resources,
            Accepted before,
            Set<String> scope) {
        this.namespaces = namespaces;
        this.catalog = catalog;
        this.mode = mode;
        this.cache = cache;
        this.resources = resources;
        this.before = before;
        this.scope = scope;
        for (ResourceId id : resources.declared().keySet()) {
            if (scope.contains(id.namespace())) {
                ids.add(id);
                Definition then = accepted(id);
                if (then != null && !then.equals(current(id))) {
                    edited.add(id);
                    if (!id.isMember()) {
                        withEditedDefinitions.add(id.namespace());
                    }
                }
            }
        }
    }

    public Catalog catalog() {
        return catalog;
    }

    public PlanningMode mode() {
        return mode;
    }

    /** Whether a pump's pod reports that it has never got its source open, as with a misspelled topic. */
    public boolean hasNeverRead(ResourceId id) {
        return hasNeverRead(resource(id));
    }

    public static boolean hasNeverRead(CustomResource<?, ?> resource) {
        if (!(resource instanceof Pump pump) || pump.getStatus() == null) {
            return false;
        }
        MemberStatus status = pump.getStatus();
        // One that fails as it starts reports no counts.
        boolean noRows = status.rowsIn() == null ? "Failed".equals(status.phase()) : status.rowsIn() == 0;
        return noRows && status.delivery() == null;
    }

    /** Those in the scope: servers, then streams, then members, then runtimes. */
    public Set<ResourceId> ids() {
        return ids;
    }

    public boolean plans(String namespace) {
        return scope.contains(namespace);
    }

    /** In the scope or not. */
    List<ResourceId> declaredIn(String namespace) {
        if (byNamespace.isEmpty()) {
            byNamespace.putAll(
                    resources.declared().keySet().stream().collect(Collectors.groupingBy(ResourceId::namespace)));
        }
        return byNamespace.getOrDefault(namespace, List.of());
    }

    public Definition current(ResourceId id) {
        return current.computeIfAbsent(id, unused -> {
            Definition now = Definitions.of(id, resource(id), resources);
            Definition then = accepted(id);
            // A number may come back from storage as another Java type.
            return then != null && (then.equals(now) || Arrays.equals(Json.write(then), Json.write(now))) ? then : now;
        });
    }

    public @Nullable Definition accepted(ResourceId id) {
        Definition then = before.definitions().get(id);
        return then != null
                        && Objects.equals(then.uid(), resource(id).getMetadata().getUid())
                ? then
                : null;
    }

    private CustomResource<?, ?> resource(ResourceId id) {
        return requireNonNull(resources.declared().get(id));
    }

    /** Those that differ from an accepted version, which can stand in for them. */
    public Set<ResourceId> edited() {
        return edited;
    }

    public Reach reach(String namespace) {
        return reaches.computeIfAbsent(namespace, Reach::new);
    }

    /** Notes that what is planned in a namespace depends on a resource, or on its absence. */
    void noteUse(String namespace, ResourceId target) {
        if (!namespace.equals(target.namespace())) {
            reach(namespace).use(target, "by name");
            if (withEditedDefinitions.contains(target.namespace())) {
                // Whether an edit is held is for all its users to decide, also those that reach it through a stream.
                reach(target.namespace()).keepPlanning();
            }
        }
    }

    /** Call it once the planning is over. */
    public void forgetUnused() {
        cache.forgetUnused(scope::contains);
    }
}
