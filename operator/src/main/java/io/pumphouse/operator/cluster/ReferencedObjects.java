package io.pumphouse.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Secrets or ConfigMaps. All are watched by name and version, and only those that something refers to are kept whole. */
public final class ReferencedObjects<T extends HasMetadata> {
    private final KubernetesClient client;
    private final Class<T> type;
    private final Watch<T> versions;
    private final Map<QualifiedName, T> bodies = new HashMap<>();
    private volatile Set<QualifiedName> wanted = Set.of();

    ReferencedObjects(KubernetesClient client, Class<T> type, Watch<T> versions) {
        this.client = client;
        this.type = type;
        this.versions = versions;
    }

    /** The listener hears when one of those last read, or looked for in vain, changes. */
    public void onChange(Runnable listener) {
        versions.onChange(object -> {
            if (wanted.contains(Resources.nameOf(object)) || isAlwaysRead(Resources.nameOf(object))) {
                listener.run();
            }
        });
    }

    /** Those that exist, and the Secrets made for resources. All others are forgotten. */
    public synchronized Map<QualifiedName, T> read(Set<QualifiedName> named) {
        wanted = Set.copyOf(named);
        Set<QualifiedName> names = new HashSet<>(named);
        versions.names().filter(this::isAlwaysRead).forEach(names::add);
        bodies.keySet().retainAll(names);
        for (QualifiedName name : names) {
            bodies.compute(name, this::refreshed);
        }
        return Map.copyOf(bodies);
    }

    /** Few resources have such a Secret, so it is quicker to take those that exist than to ask for each. */
    private boolean isAlwaysRead(QualifiedName name) {
        return type.equals(Secret.class) && ResourceId.isOwnSecret(name);
    }

    private @Nullable T refreshed(QualifiedName name, @Nullable T held) {
        Optional<String> version =
                versions.find(name).map(object -> object.getMetadata().getResourceVersion());
        if (version.isEmpty()) {
            return null;
        }
        return held != null && version.get().equals(held.getMetadata().getResourceVersion())
                ? held
                : client.resources(type)
                        .inNamespace(name.namespace())
                        .withName(name.name())
                        .get();
    }
}
