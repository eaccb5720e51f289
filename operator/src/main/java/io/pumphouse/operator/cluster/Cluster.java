package io.pumphouse.operator.cluster;

import com.google.common.collect.Sets;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.pumphouse.planner.api.Namespaces;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;

/** The built-in objects that the operator reads or makes. */
public final class Cluster implements AutoCloseable {
    private final Watches watches;
    private final Namespaces watched;
    private final KubernetesClient client;
    private final ReferencedObjects<Secret> referencedSecrets;
    private final ReferencedObjects<ConfigMap> referencedConfigMaps;
    private final OwnedObjects<Secret> secrets;
    private final OwnedObjects<StatefulSet> statefulSets;
    private final OwnedObjects<PersistentVolumeClaim> claims;
    private final OwnedObjects<NetworkPolicy> networkPolicies;
    private final OwnedObjects<Service> services;
    private final Watch<Pod> pods;

    /** @param home the operator's namespace, where it keeps Secrets of its own */
    public Cluster(KubernetesClient client, String home, Namespaces watched) {
        this.client = client;
        this.watched = watched;
        watches = new Watches(client);
        referencedSecrets = watches.referenced(Secret.class, watched);
        referencedConfigMaps = watches.referenced(ConfigMap.class, watched);
        Namespaces withHome = watched.isAll() ? watched : new Namespaces(Sets.union(watched.listed(), Set.of(home)));
        secrets = new OwnedObjects<>(
                client,
                watches.managed(Secret.class, withHome),
                (live, desired) -> Objects.equals(live.getData(), desired.getData()));
        statefulSets = owned(
                StatefulSet.class,
                (live, desired) ->
                        live.getSpec().getReplicas().equals(desired.getSpec().getReplicas()));
        claims = owned(PersistentVolumeClaim.class, (live, desired) -> true);
        networkPolicies =
                owned(NetworkPolicy.class, (live, desired) -> live.getSpec().equals(desired.getSpec()));
        services = owned(
                Service.class,
                (live, desired) ->
                        desired.getSpec().getSelector().equals(live.getSpec().getSelector())
                                && ports(desired).equals(ports(live)));
        pods = watches.managed(Pod.class, watched);
    }

    private static List<Integer> ports(Service service) {
        return service.getSpec().getPorts().stream().map(ServicePort::getPort).toList();
    }

    private <T extends HasMetadata> OwnedObjects<T> owned(Class<T> type, BiPredicate<T, T> untouched) {
        return new OwnedObjects<>(client, watches.managed(type, watched), untouched);
    }

    /** Returns once every cache is full. */
    public void start() {
        watches.start();
    }

    public boolean isRunning() {
        return watches.isRunning();
    }

    @Override
    public void close() {
        watches.close();
    }

    public KubernetesClient client() {
        return client;
    }

    public ReferencedObjects<Secret> referencedSecrets() {
        return referencedSecrets;
    }

    public ReferencedObjects<ConfigMap> referencedConfigMaps() {
        return referencedConfigMaps;
    }

    public OwnedObjects<Secret> secrets() {
        return secrets;
    }

    public OwnedObjects<StatefulSet> statefulSets() {
        return statefulSets;
    }

    public OwnedObjects<PersistentVolumeClaim> claims() {
        return claims;
    }

    public OwnedObjects<NetworkPolicy> networkPolicies() {
        return networkPolicies;
    }

    public OwnedObjects<Service> services() {
        return services;
    }

    public Watch<Pod> pods() {
        return pods;
    }
}
