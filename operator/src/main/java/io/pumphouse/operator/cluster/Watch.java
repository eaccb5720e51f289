package io.pumphouse.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.pumphouse.model.QualifiedName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A cache of one kind of object that follows the cluster. */
public final class Watch<T extends HasMetadata> {
    /** The key of the one informer of a watch of all namespaces. */
    static final String EVERYWHERE = "*";

    private final Map<String, SharedIndexInformer<T>> byNamespace;

    Watch(Map<String, SharedIndexInformer<T>> byNamespace) {
        this.byNamespace = byNamespace;
    }

    /** The listener hears of each object that is added, changed or deleted. */
    public void onChange(Consumer<T> listener) {
        ResourceEventHandler<T> handler = new ResourceEventHandler<>() {
            @Override
            public void onAdd(T object) {
                listener.accept(object);
            }

            @Override
            public void onUpdate(T before, T object) {
                listener.accept(object);
            }

            @Override
            public void onDelete(T object, boolean finalStateUnknown) {
                listener.accept(object);
            }
        };
        byNamespace.values().forEach(informer -> informer.addEventHandler(handler));
    }

    public Optional<T> find(QualifiedName name) {
        return Optional.ofNullable(byNamespace.getOrDefault(name.namespace(), byNamespace.get(EVERYWHERE)))
                .map(informer -> informer.getStore().getByKey(name.toString()));
    }

    /** Without building the objects, which a cache of names and versions would have to. */
    Stream<QualifiedName> names() {
        return byNamespace.values().stream()
                .flatMap(informer -> informer.getStore().listKeys().stream())
                .map(QualifiedName::parse);
    }

    public List<T> all() {
        return byNamespace.values().stream()
                .flatMap(informer -> informer.getStore().list().stream())
                .toList();
    }
}
