package io.pumphouse.operator.cluster;

import io.fabric8.kubernetes.client.KubernetesClientException;

/** Words for a request that failed. */
public final class Refusal {
    private Refusal() {}

    /** The API server's own message, without the client's dump of the request. */
    public static String describe(KubernetesClientException failure) {
        return String.valueOf(
                failure.getStatus() == null
                        ? failure.getMessage()
                        : failure.getStatus().getMessage());
    }
}
