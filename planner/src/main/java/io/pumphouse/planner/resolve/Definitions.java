package io.pumphouse.planner.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.crds.ForeignServerSpec;
import io.pumphouse.crds.ForeignStreamSpec;
import io.pumphouse.crds.HasOptions;
import io.pumphouse.crds.KeyRef;
import io.pumphouse.crds.ObjectRef;
import io.pumphouse.crds.OptionsSource;
import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.crds.SinkWriterSpec;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.References;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes from resources the part that is accepted or held as one. */
public final class Definitions {
    private Definitions() {}

    static Definition of(ResourceId id, CustomResource<?, ?> resource, Resources resources) {
        Object spec = specOf(id, resource);
        Map<String, Map<String, String>> read = new TreeMap<>();
        for (OptionsSource source : sources(spec)) {
            String name = configMapName(source);
            ConfigMap configMap =
                    name == null ? null : resources.configMaps().get(new QualifiedName(id.namespace(), name));
            if (name != null && configMap != null) {
                Map<String, String> keys = read.computeIfAbsent(name, unused -> new TreeMap<>());
                KeyRef only = source.configMapKeyRef();
                Objects.requireNonNullElse(configMap.getData(), Map.<String, String>of())
                        .forEach((key, value) -> {
                            if (only == null || key.equals(only.key())) {
                                keys.put(key, Objects.requireNonNullElse(value, ""));
                            }
                        });
            }
        }
        return new Definition(resource.getMetadata().getUid(), spec, read);
    }

    public static References references(Resources resources, Accepted before) {
        References all = new References(new HashSet<>(), new HashSet<>());
        resources.declared().forEach((id, resource) -> {
            addReferences(all, id, specOf(id, resource));
            Definition accepted = before.definitions().get(id);
            if (accepted != null) {
                addReferences(all, id, accepted.spec());
            }
        });
        return all;
    }

    private static void addReferences(References all, ResourceId owner, Object spec) {
        for (OptionsSource source : sources(spec)) {
            add(all.configMaps(), owner, configMapName(source));
            add(all.secrets(), owner, secretName(source));
        }
    }

    private static void add(Set<QualifiedName> names, ResourceId owner, @Nullable String name) {
        if (name != null) {
            names.add(new QualifiedName(owner.namespace(), name));
        }
    }

    static @Nullable String configMapName(OptionsSource source) {
        return nameIn(source.configMapRef(), source.configMapKeyRef());
    }

    static @Nullable String secretName(OptionsSource source) {
        return nameIn(source.secretRef(), source.secretKeyRef());
    }

    private static @Nullable String nameIn(@Nullable ObjectRef whole, @Nullable KeyRef key) {
        if (whole != null) {
            return whole.name();
        }
        return key == null ? null : key.name();
    }

    private static List<OptionsSource> sources(Object spec) {
        return spec instanceof HasOptions options && !options.optionsFrom().isEmpty()
                ? options.optionsFrom().stream().filter(Objects::nonNull).toList()
                : List.of();
    }

    /** A manifest with no spec has an empty one, whose missing fields are then reported by name. */
    private static Object specOf(ResourceId id, CustomResource<?, ?> resource) {
        Object spec = resource.getSpec();
        if (spec != null) {
            return spec;
        }
        Class<?> type = switch (id.kind()) {
            case SERVER -> ForeignServerSpec.class;
            case STREAM -> ForeignStreamSpec.class;
            case PUMP -> PumpSpec.class;
            case WRITER -> SinkWriterSpec.class;
            case RUNTIME -> PumpRuntimeSpec.class;
        };
        return Json.read("{}".getBytes(UTF_8), type);
    }
}
