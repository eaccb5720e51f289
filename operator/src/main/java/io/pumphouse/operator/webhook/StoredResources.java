package io.pumphouse.operator.webhook;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Sets;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.pumphouse.crds.ForeignServer;
import io.pumphouse.crds.ForeignStream;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.SinkWriter;
import io.pumphouse.operator.cluster.ReferencedObjects;
import io.pumphouse.operator.cluster.Watch;
import io.pumphouse.operator.cluster.Watches;
import io.pumphouse.operator.planning.Planned;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.admission.Write;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.References;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a write is judged against. It has watches of its own, since a replica that stands by runs no controller. */
final class StoredResources {
    /** The most that one review asks the API server for, of each sort. */
    private static final int MOST_FETCHED = 50;

    /** For this long an admitted write counts as stored, which spares the API server a request for each. */
    private static final Duration PRESUMED = Duration.ofSeconds(1);

    private record Admitted(CustomResource<?, ?> resource, Instant at) {}

    private final KubernetesClient client;
    private final Map<ResourceKind, Watch<? extends CustomResource<?, ?>>> caches = new EnumMap<>(ResourceKind.class);
    private final ReferencedObjects<Secret> secrets;
    private final ReferencedObjects<ConfigMap> configMaps;

    /** What was admitted a moment ago. The next write of a kubectl apply may outrun its watch. */
    private final Cache<ResourceId, Admitted> expected = CacheBuilder.newBuilder()
            .maximumSize(MOST_FETCHED)
            .expireAfterWrite(Duration.ofSeconds(30))
            .build();

    StoredResources(KubernetesClient client, Watches watches, Namespaces namespaces) {
        this.client = client;
        Arrays.stream(ResourceKind.values()).forEach(kind -> caches.put(kind, watches.whole(type(kind), namespaces)));
        secrets = watches.referenced(Secret.class, namespaces);
        configMaps = watches.referenced(ConfigMap.class, namespaces);
    }

    static Class<? extends CustomResource<?, ?>> type(ResourceKind kind) {
        return switch (kind) {
            case SERVER -> ForeignServer.class;
            case STREAM -> ForeignStream.class;
            case PUMP -> Pump.class;
            case WRITER -> SinkWriter.class;
            case RUNTIME -> PumpRuntime.class;
        };
    }

    void expect(Write admitted) {
        expected.put(admitted.id(), new Admitted(admitted.resource(), Instant.now()));
    }

    /** @param doubted those for which the cache is not to be trusted */
    Resources around(Write write, Set<ResourceId> doubted) {
        Map<ResourceId, CustomResource<?, ?>> declared = new HashMap<>();
        caches.forEach((kind, cache) -> cache.all()
                .forEach(resource -> declared.put(new ResourceId(kind, Resources.nameOf(resource)), resource)));
        expected.asMap().entrySet().removeIf(entry -> {
            CustomResource<?, ?> cached = declared.get(entry.getKey());
            return cached != null
                    && Planned.version(cached)
                            .equals(Planned.version(entry.getValue().resource()));
        });
        Set<ResourceId> unsure = doubted.stream().limit(MOST_FETCHED).collect(Collectors.toCollection(HashSet::new));
        // A refusal rests on nothing presumed.
        Instant presumedSince = doubted.isEmpty() ? Instant.now().minus(PRESUMED) : Instant.MAX;
        expected.asMap().forEach((id, admitted) -> {
            if (admitted.at().isAfter(presumedSince)) {
                declared.put(id, admitted.resource());
            } else {
                unsure.add(id);
            }
        });
        unsure.forEach(id -> declared.compute(id, (unused, cached) -> fetch(id)));

        References stored = Planner.references(new Resources(declared, Map.of(), Map.of()), Accepted.NONE);
        References written = Planner.references(Resources.of(List.of(write.resource())), Accepted.NONE);
        return new Resources(
                declared,
                configMaps.read(Sets.union(stored.configMaps(), written.configMaps())),
                secrets.read(Sets.union(stored.secrets(), written.secrets())));
    }

    /** By a list, which the operator's role allows. */
    private @Nullable CustomResource<?, ?> fetch(ResourceId id) {
        return client
                .resources(type(id.kind()))
                .inNamespace(id.namespace())
                .withField("metadata.name", id.name().name())
                .list()
                .getItems()
                .stream()
                .findFirst()
                .orElse(null);
    }
}
