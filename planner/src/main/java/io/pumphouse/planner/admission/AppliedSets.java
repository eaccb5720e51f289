package io.pumphouse.planner.admission;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Knows the marks that Argo CD, Flux, Helm and kubectl's ApplySets leave on resources which they apply and prune together. */
final class AppliedSets {
    private static final List<String> LABELS = List.of(
            "app.kubernetes.io/instance",
            "argocd.argoproj.io/instance",
            "kustomize.toolkit.fluxcd.io/name",
            "applyset.kubernetes.io/part-of");
    private static final List<String> ANNOTATIONS =
            List.of("argocd.argoproj.io/tracking-id", "meta.helm.sh/release-name");

    private AppliedSets() {}

    static boolean together(HasMetadata one, HasMetadata other) {
        return !Collections.disjoint(marks(one), marks(other));
    }

    private static Set<String> marks(HasMetadata resource) {
        Set<String> marks = new HashSet<>();
        collect(LABELS, Objects.requireNonNullElse(resource.getMetadata().getLabels(), Map.of()), marks);
        collect(ANNOTATIONS, Objects.requireNonNullElse(resource.getMetadata().getAnnotations(), Map.of()), marks);
        return marks;
    }

    private static void collect(List<String> keys, Map<String, String> given, Set<String> marks) {
        for (String key : keys) {
            String value = given.get(key);
            if (value != null) {
                // A tracking id is the application's name, a colon, and the resource's own.
                marks.add(key + "=" + value.split(":", 2)[0]);
            }
        }
    }
}
