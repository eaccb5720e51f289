package io.pumphouse.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;

/** Someone else's object has the name of one that the operator needs. */
public final class NameTakenException extends KubernetesClientException {
    private static final long serialVersionUID = 1L;

    NameTakenException(HasMetadata theirs) {
        super("%s %s/%s was not made by Pumphouse for this purpose, so it is left alone; delete or rename it"
                .formatted(
                        theirs.getKind(),
                        theirs.getMetadata().getNamespace(),
                        theirs.getMetadata().getName()));
    }
}
