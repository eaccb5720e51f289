package io.pumphouse.operator.rollout;

import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.pumphouse.operator.workload.RuntimeObjects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what is wrong from the status of a pod or a claim, in words that stay the same while Kubernetes retries. */
final class PodTrouble {
    private static final Set<String> IMAGE =
            Set.of("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName");
    private static final Set<String> CANNOT_RUN =
            Set.of("CreateContainerConfigError", "CreateContainerError", "RunContainerError");
    /** The JVM's exit code when its heap is full. */
    private static final int HEAP_FULL = 3;

    private PodTrouble() {}

    static Optional<ContainerStatus> container(Pod pod) {
        return Stream.ofNullable(pod.getStatus())
                .flatMap(status -> status.getContainerStatuses().stream())
                .filter(container -> RuntimeObjects.CONTAINER.equals(container.getName()))
                .findFirst();
    }

    static boolean isReady(Pod pod) {
        return !pod.isMarkedForDeletion()
                && container(pod)
                        .filter(container -> Boolean.TRUE.equals(container.getReady()))
                        .isPresent();
    }

    static Optional<Obstacle> of(Pod pod) {
        // A pod that was told to end exits with a signal's code, and that is no crash.
        if (pod.isMarkedForDeletion()) {
            return Optional.empty();
        }
        String subject = "pod " + pod.getMetadata().getName();
        Optional<Obstacle> unschedulable = Stream.ofNullable(pod.getStatus())
                .flatMap(status -> status.getConditions().stream())
                .filter(condition -> "Unschedulable".equals(condition.getReason()))
                .map(condition ->
                        new Obstacle("Unschedulable", subject + " fits no node: " + condition.getMessage(), false))
                .findFirst();
        return unschedulable.or(() -> container(pod).flatMap(container -> of(subject, container)));
    }

    private static Optional<Obstacle> of(String subject, ContainerStatus container) {
        ContainerStateWaiting waiting = container.getState().getWaiting();
        String reason = waiting == null ? "" : String.valueOf(waiting.getReason());
        if (IMAGE.contains(reason)) {
            return Optional.of(new Obstacle(
                    "ImageUnavailable",
                    subject + " cannot get the image " + container.getImage()
                            + "; check the PumpRuntime's image, imagePullPolicy and imagePullSecrets",
                    true));
        }
        if (waiting != null && CANNOT_RUN.contains(reason)) {
            return Optional.of(
                    new Obstacle("ContainerRefused", subject + " cannot start: " + waiting.getMessage(), true));
        }
        if (Boolean.TRUE.equals(container.getReady())) {
            return Optional.empty();
        }
        return Stream.of(container.getState(), container.getLastState())
                .filter(state -> state != null && state.getTerminated() != null)
                .findFirst()
                .map(state -> ended(subject, state.getTerminated(), reason.equals("CrashLoopBackOff")));
    }

    private static Obstacle ended(String subject, ContainerStateTerminated end, boolean repeatedly) {
        if ("OOMKilled".equals(end.getReason()) || (end.getExitCode() == HEAP_FULL && end.getMessage() == null)) {
            return new Obstacle(
                    "OutOfMemory",
                    subject + " ran out of memory; raise the PumpRuntime's resources.limits.memory",
                    repeatedly);
        }
        String cause = end.getMessage() == null
                ? "; see `kubectl logs --previous`"
                : ": " + end.getMessage().strip();
        return new Obstacle("PodCrashed", subject + " ended with exit code " + end.getExitCode() + cause, repeatedly);
    }

    static Optional<Obstacle> of(PersistentVolumeClaim claim) {
        String subject = "claim " + claim.getMetadata().getName();
        if (claim.isMarkedForDeletion()) {
            return Optional.of(new Obstacle(
                    "ClaimDeleted",
                    subject + " was deleted, and the runtime's state goes with it once no pod uses it",
                    true));
        }
        return isInPhase(claim, "Lost")
                ? Optional.of(new Obstacle(
                        "ClaimLost", subject + " has lost its volume; restore it, or delete the claim", true))
                : Optional.empty();
    }

    static boolean isInPhase(PersistentVolumeClaim claim, String phase) {
        return claim.getStatus() != null && phase.equals(claim.getStatus().getPhase());
    }
}
