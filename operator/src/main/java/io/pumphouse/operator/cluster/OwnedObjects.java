package io.pumphouse.operator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.pumphouse.crds.Api;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The objects of one kind that the operator makes. It writes only what differs, and never touches another's. */
public final class OwnedObjects<T extends HasMetadata> {
    /** The server fills in defaults, so a live object never equals the desired one: their hashes are compared instead. */
    private static final String HASH = Api.GROUP + "/hash";

    private final KubernetesClient client;
    private final Watch<T> watch;
    private final BiPredicate<T, T> untouched;

    /** @param untouched compares the fields that have no default and that people change by hand */
    OwnedObjects(KubernetesClient client, Watch<T> watch, BiPredicate<T, T> untouched) {
        this.client = client;
        this.watch = watch;
        this.untouched = untouched;
    }

    public Watch<T> watch() {
        return watch;
    }

    public T apply(T desired) {
        String hash =
                Json.digest(client.getKubernetesSerialization().asJson(desired).getBytes(UTF_8));
        Predicate<T> current = object ->
                Ownership.annotation(object, HASH).equals(Optional.of(hash)) && untouched.test(object, desired);
        // The cache may not have seen the last write yet, so the server is asked before the next.
        Optional<T> live = cached(desired).filter(current).or(() -> fetch(desired));
        if (live.filter(current).isPresent()) {
            return live.get();
        }
        T next = client.getKubernetesSerialization().clone(desired);
        next.getMetadata().getAnnotations().put(HASH, hash);
        if (live.isEmpty()) {
            return client.resource(next).create();
        }
        carryOver(live.get().getMetadata(), next.getMetadata());
        return client.resource(next).update();
    }

    /** Keeps what others added, such as a backup tool's labels. */
    private static void carryOver(ObjectMeta live, ObjectMeta next) {
        live.getLabels().forEach(next.getLabels()::putIfAbsent);
        live.getAnnotations().forEach((key, value) -> {
            if (!key.startsWith(Api.GROUP + "/")) {
                next.getAnnotations().putIfAbsent(key, value);
            }
        });
        next.setFinalizers(live.getFinalizers());
        next.setResourceVersion(live.getResourceVersion());
    }

    /** For an object whose first contents must stay. */
    public T createIfAbsent(T desired) {
        return cached(desired).orElseGet(() -> createUnlessStored(desired));
    }

    /** Asks the server, whatever the cache holds. */
    public T createUnlessStored(T desired) {
        return fetch(desired).orElseGet(() -> client.resource(desired).create());
    }

    /** What the server holds now under the name of {@code desired}. */
    public Optional<T> fetch(T desired) {
        Optional<T> live = Optional.ofNullable(client.resource(desired).get());
        if (live.isPresent() && !Ownership.madeFor(live.get()).equals(Ownership.madeFor(desired))) {
            throw new NameTakenException(live.get());
        }
        return live;
    }

    /** Fails if the object has changed since it was read. */
    public void update(T edited) {
        client.resource(edited).update();
    }

    public void delete(QualifiedName name, String madeFor) {
        find(name, madeFor).ifPresent(object -> client.resource(object).delete());
    }

    public Optional<T> find(QualifiedName name, String madeFor) {
        return watch.find(name).filter(object -> Ownership.madeFor(object).equals(Optional.of(madeFor)));
    }

    private Optional<T> cached(T desired) {
        ObjectMeta metadata = desired.getMetadata();
        return find(
                new QualifiedName(metadata.getNamespace(), metadata.getName()),
                Ownership.madeFor(desired).orElseThrow());
    }
}
