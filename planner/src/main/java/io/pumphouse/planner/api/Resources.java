package io.pumphouse.planner.api;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.model.QualifiedName;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Everything that planning reads. Of ConfigMaps and Secrets it needs only those in {@link References}. */
public record Resources(
        Map<ResourceId, CustomResource<?, ?>> declared,
        Map<QualifiedName, ConfigMap> configMaps,
        Map<QualifiedName, Secret> secrets) {
    /** Takes the five kinds, ConfigMaps and Secrets, in any order. One with no namespace is in {@code default}. */
    public static Resources of(Collection<? extends HasMetadata> all) {
        Resources sorted = new Resources(new TreeMap<>(), new HashMap<>(), new HashMap<>());
        for (HasMetadata resource : all) {
            if (resource instanceof ConfigMap configMap) {
                sorted.configMaps.put(nameOf(resource), configMap);
            } else if (resource instanceof Secret secret) {
                sorted.secrets.put(nameOf(resource), secret);
            } else if (resource instanceof CustomResource<?, ?> custom) {
                sorted.declared.put(ResourceId.of(resource), custom);
            }
        }
        return sorted;
    }

    public static QualifiedName nameOf(HasMetadata resource) {
        return new QualifiedName(
                Objects.requireNonNullElse(resource.getMetadata().getNamespace(), "default"),
                resource.getMetadata().getName());
    }

    @Override
    public String toString() {
        return declared.keySet().toString();
    }
}
