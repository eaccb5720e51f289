package io.pumphouse.operator.rollout;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.operator.cluster.Events;
import io.pumphouse.operator.workload.RuntimeObjects;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds why a pod that should run does not start, or does not answer. */
final class Diagnosis {
    /** A start shorter than this needs no explaining. Events are also read no more often. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Events events;
    private @Nullable Instant lookAt;
    private Optional<Obstacle> slowStart = Optional.empty();

    Diagnosis(Events events) {
        this.events = events;
    }

    void clear() {
        lookAt = null;
        slowStart = Optional.empty();
    }

    Optional<Obstacle> of(StatefulSet set, PersistentVolumeClaim claim, Optional<Pod> pod, Instant now) {
        if (lookAt == null) {
            lookAt = now.plus(PATIENCE);
        } else if (now.isAfter(lookAt)) {
            lookAt = now.plus(PATIENCE);
            slowStart = explain(set, claim, pod);
        }
        return pod.flatMap(PodTrouble::of)
                .filter(trouble -> !PodTrouble.isInPhase(claim, "Pending"))
                .or(() -> slowStart);
    }

    private Optional<Obstacle> explain(StatefulSet set, PersistentVolumeClaim claim, Optional<Pod> pod) {
        if (pod.isEmpty()) {
            return warning(set, "PodRefused", "its pod cannot be created: ");
        }
        String subject = "pod " + pod.get().getMetadata().getName();
        if (PodTrouble.isInPhase(claim, "Pending")) {
            String cause = events.latestWarning(claim)
                    .or(() -> PodTrouble.of(pod.get()).map(Obstacle::message))
                    .orElse("none has been provisioned yet");
            String fix = claim.getSpec().getAccessModes().contains(RuntimeObjects.SHARED)
                    ? "workers need one that all can mount: set storage.sharedClassName to a class that offers ReadWriteMany, and delete this claim"
                    : "the cluster needs a default StorageClass, or the PumpRuntime a storage.storageClassName";
            return Optional.of(new Obstacle(
                    "ClaimPending",
                    "claim %s has no volume (%s); %s"
                            .formatted(claim.getMetadata().getName(), cause, fix),
                    false));
        }
        if (PodTrouble.isReady(pod.get())) {
            return Optional.of(new Obstacle(
                    "PodSilent",
                    subject
                            + " does not answer the operator; check its log, and that the network lets the operator reach port "
                            + RuntimeReport.PORT,
                    false));
        }
        return warning(pod.get(), "PodPending", subject + " has not started: ");
    }

    private Optional<Obstacle> warning(HasMetadata about, String reason, String lead) {
        return events.latestWarning(about).map(message -> new Obstacle(reason, lead + message, false));
    }
}
