package io.pumphouse.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.pumphouse.crds.Api;
import io.pumphouse.model.QualifiedName;
import java.util.Map;
import java.util.Optional;

/** How the operator marks the objects that it makes. Nothing is copied from a user's resource, so no GitOps tool tracks them. */
public final class Ownership {
    public static final Map<String, String> MANAGED = Map.of("app.kubernetes.io/managed-by", "pumphouse-operator");

    private static final String MADE_FOR = Api.GROUP + "/made-for";

    private Ownership() {}

    public static ObjectMetaBuilder metadata(QualifiedName name, String madeFor) {
        return new ObjectMetaBuilder()
                .withNamespace(name.namespace())
                .withName(name.name())
                .addToLabels(MANAGED)
                .addToAnnotations(MADE_FOR, madeFor);
    }

    /** Has Kubernetes delete an object along with {@code owner}. */
    public static OwnerReference collectedWith(HasMetadata owner) {
        return new OwnerReferenceBuilder()
                .withApiVersion(owner.getApiVersion())
                .withKind(owner.getKind())
                .withName(owner.getMetadata().getName())
                .withUid(owner.getMetadata().getUid())
                .withController(true)
                .build();
    }

    /** Empty for an object that the operator did not make. */
    public static Optional<String> madeFor(HasMetadata object) {
        return object.getMetadata().getLabels().entrySet().containsAll(MANAGED.entrySet())
                ? annotation(object, MADE_FOR)
                : Optional.empty();
    }

    public static Optional<String> annotation(HasMetadata object, String key) {
        return Optional.ofNullable(object.getMetadata().getAnnotations()).map(annotations -> annotations.get(key));
    }
}
