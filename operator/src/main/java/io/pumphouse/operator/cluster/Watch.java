package io.pumphouse.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.pumphouse.model.QualifiedName;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A cache of one kind of object that follows the cluster. */
public final class Watch<T extends HasMetadata> {
    private final SharedIndexInformer<T> informer;

    Watch(SharedIndexInformer<T> informer) {
        this.informer = informer;
    }

    /** The listener hears of each object that is added, changed or deleted. */
    public void onChange(Consumer<T> listener) {
        informer.addEventHandler(new ResourceEventHandler<>() {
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
        });
    }

    public Optional<T> find(QualifiedName name) {
        return Optional.ofNullable(informer.getStore().getByKey(name.toString()));
    }

    public List<T> all() {
        return informer.getStore().list();
    }

    CompletableFuture<Void> start() {
        return informer.start().toCompletableFuture();
    }

    boolean isRunning() {
        return informer.isRunning();
    }

    void stop() {
        informer.stop();
    }
}
