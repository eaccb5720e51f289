package io.pumphouse.cli.switching;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Map;
import java.util.Optional;

/** Knows the marks that tools leave on a resource which they keep equal to Git. */
final class GitOps {
    private GitOps() {}

    static Optional<String> manager(ObjectMeta metadata) {
        Map<String, String> labels = metadata.getLabels();
        if (metadata.getAnnotations().containsKey("argocd.argoproj.io/tracking-id")
                || labels.containsKey("argocd.argoproj.io/instance")
                || metadata.getManagedFields().stream()
                        .anyMatch(fields -> "argocd-controller".equals(fields.getManager()))) {
            return Optional.of("Argo CD");
        }
        return labels.containsKey("kustomize.toolkit.fluxcd.io/name")
                        || labels.containsKey("helm.toolkit.fluxcd.io/name")
                ? Optional.of("Flux")
                : Optional.empty();
    }
}
