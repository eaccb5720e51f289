package io.pumphouse.planner.change;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.Differences;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.resolve.Inputs;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a planning read of the resources. */
record Snapshot(
        Map<ResourceId, Declared> declared,
        Map<QualifiedName, ConfigMap> configMaps,
        Map<QualifiedName, Secret> secrets) {

    static final Snapshot NOTHING = new Snapshot(Map.of(), Map.of(), Map.of());

    /** Without the rest of the status, whose counters change all the time. */
    record Declared(@Nullable String uid, @Nullable Object spec, boolean neverRead) {}

    static Snapshot of(Resources resources) {
        Map<ResourceId, Declared> declared =
                new HashMap<>(2 * resources.declared().size());
        resources
                .declared()
                .forEach((id, resource) -> declared.put(
                        id,
                        new Declared(
                                resource.getMetadata().getUid(), resource.getSpec(), Inputs.hasNeverRead(resource))));
        return new Snapshot(declared, new HashMap<>(resources.configMaps()), new HashMap<>(resources.secrets()));
    }

    Stream<String> namespacesChangedSince(Snapshot earlier) {
        return Stream.of(
                        Differences.between(earlier.declared, declared).stream().map(ResourceId::name),
                        Differences.between(earlier.configMaps, configMaps).stream(),
                        Differences.between(earlier.secrets, secrets).stream())
                .flatMap(names -> names.map(QualifiedName::namespace));
    }

    @Override
    public String toString() {
        return declared.keySet().toString();
    }
}
