package io.pumphouse.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.AnyNamespaceOperation;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.ReducedStateItemStore;
import io.pumphouse.planner.api.Namespaces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Watches that start and stop together. Each listed namespace is asked by itself, which a Role allows. */
public final class Watches implements AutoCloseable {
    /** Listing every Secret at once would hold all their bodies in memory for a moment. */
    private static final long PAGE = 50;

    private final KubernetesClient client;
    private final List<SharedIndexInformer<?>> informers = new ArrayList<>();

    public Watches(KubernetesClient client) {
        this.client = client;
    }

    public <T extends HasMetadata> Watch<T> whole(Class<T> type, Namespaces namespaces) {
        return watch(type, namespaces, objects -> objects.runnableInformer(0));
    }

    /** Only the objects that the operator made. */
    <T extends HasMetadata> Watch<T> managed(Class<T> type, Namespaces namespaces) {
        return watch(
                type,
                namespaces,
                objects -> objects.withLabels(Ownership.MANAGED).runnableInformer(0));
    }

    public <T extends HasMetadata> ReferencedObjects<T> referenced(Class<T> type, Namespaces namespaces) {
        Watch<T> versions = watch(
                type,
                namespaces,
                objects -> objects.withLimit(PAGE)
                        .runnableInformer(0)
                        .itemStore(new ReducedStateItemStore<>(
                                ReducedStateItemStore.NAME_KEY_STATE, type, client.getKubernetesSerialization())));
        return new ReferencedObjects<>(client, type, versions);
    }

    private <T extends HasMetadata> Watch<T> watch(
            Class<T> type,
            Namespaces namespaces,
            Function<AnyNamespaceOperation<T, ?, ?>, SharedIndexInformer<T>> informer) {
        Map<String, SharedIndexInformer<T>> byNamespace = new HashMap<>();
        if (namespaces.isAll()) {
            byNamespace.put(
                    Watch.EVERYWHERE, informer.apply(client.resources(type).inAnyNamespace()));
        }
        for (String namespace : namespaces.listed()) {
            byNamespace.put(namespace, informer.apply(client.resources(type).inNamespace(namespace)));
        }
        informers.addAll(byNamespace.values());
        return new Watch<>(byNamespace);
    }

    /** Returns once every cache is full. */
    public void start() {
        informers.stream()
                .map(informer -> informer.start().toCompletableFuture())
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** False once a watch has ended for good. */
    public boolean isRunning() {
        return informers.stream().allMatch(SharedIndexInformer::isRunning);
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::stop);
    }
}
