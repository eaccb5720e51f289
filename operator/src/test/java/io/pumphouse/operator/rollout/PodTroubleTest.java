package io.pumphouse.operator.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.junit.jupiter.api.Test;

class PodTroubleTest {
    @Test
    void aPodThatWasToldToEndHasNotCrashed() {
        Pod pod = pod("state: {terminated: {exitCode: 143}}");
        assertThat(PodTrouble.of(pod)).map(Obstacle::reason).contains("PodCrashed");

        pod.getMetadata().setDeletionTimestamp("2026-01-01T00:00:00Z");
        assertThat(PodTrouble.of(pod)).isEmpty();
    }

    @Test
    void aCrashLoopStallsWithThePodsLastWords() {
        Pod pod = pod(
                "state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, message: no space}}");
        assertThat(PodTrouble.of(pod))
                .contains(new Obstacle("PodCrashed", "pod p ended with exit code 1: no space", true));
    }

    @Test
    void aFailingPullReadsTheSameBetweenAttempts() {
        assertThat(PodTrouble.of(pod("state: {waiting: {reason: ErrImagePull, message: one}}")))
                .isPresent()
                .isEqualTo(PodTrouble.of(pod("state: {waiting: {reason: ImagePullBackOff, message: two}}")));
    }

    private static Pod pod(String container) {
        return new KubernetesSerialization()
                .unmarshal(
                        "metadata: {name: p}\nstatus: {containerStatuses: [{name: runtime, " + container + "}]}",
                        Pod.class);
    }
}
