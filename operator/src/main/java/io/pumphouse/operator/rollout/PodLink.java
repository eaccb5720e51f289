package io.pumphouse.operator.rollout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.pumphouse.crds.Api;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.operator.planning.PlannedRuntime;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The exchange with one runtime's pod: it is polled for its report, and nudged until it has the current plan. */
final class PodLink {
    private static final Logger LOG = LoggerFactory.getLogger(PodLink.class);
    /** How long an answer stands while later polls fail. */
    private static final Duration LATELY = Duration.ofSeconds(10);

    private static final Duration FIRST_NUDGE_PAUSE = Duration.ofMillis(750);
    private static final Duration LONGEST_NUDGE_PAUSE = Duration.ofSeconds(30);

    private final KubernetesClient client;
    private final Reports reports;
    /** The pipelines of the plan that the pod last named and of those since, by hash, oldest first. */
    private final Map<String, Map<MemberId, String>> plans = new LinkedHashMap<>();

    private String process = "";
    private @Nullable RuntimeReport report;
    private Instant heardAt = Instant.EPOCH;
    private boolean tokenUnknown;
    private String nudgedFor = "";
    private Instant nextNudge = Instant.EPOCH;
    private Duration nudgePause = FIRST_NUDGE_PAUSE;

    PodLink(KubernetesClient client, Reports reports) {
        this.client = client;
        this.reports = reports;
    }

    void poll(Optional<Pod> pod, String token, PlannedRuntime planned) throws InterruptedException {
        plans.put(planned.hash(), planned.pipelines());
        String running = pod.filter(live -> !live.isMarkedForDeletion()
                        && live.getStatus() != null
                        && live.getStatus().getPodIP() != null)
                .flatMap(PodTrouble::container)
                .filter(container -> container.getState().getRunning() != null)
                .map(ContainerStatus::getContainerID)
                .orElse("");
        if (!running.equals(process)) {
            process = running;
            report = null;
            heardAt = Instant.now();
        }
        tokenUnknown = false;
        if (running.isEmpty()) {
            plans.keySet().retainAll(Set.of(planned.hash()));
            return;
        }
        try {
            RuntimeReport answer = reports.fetch(pod.orElseThrow(), token);
            report = answer;
            heardAt = Instant.now();
            if (planned.hash().equals(answer.planHash())) {
                plans.keySet().retainAll(Set.of(planned.hash()));
            }
        } catch (IOException e) {
            LOG.debug(
                    "No report from {}: {}",
                    planned.plan().runtime(),
                    e.getClass().getSimpleName());
            tokenUnknown = e instanceof Reports.UnknownTokenException;
            if (!isLately()) {
                report = null;
            }
        }
    }

    /** Workers do not say which plan they have, but a pipeline cannot start on one that lacks it. */
    void nudge(Pod pod, List<Pod> workers, String hash, Instant now) {
        boolean awaitsPlan = report != null
                && (!hash.equals(report.planHash())
                        || (!workers.isEmpty()
                                && report.members().stream().anyMatch(member -> member.phase() == Phase.STARTING)));
        if (!tokenUnknown && !awaitsPlan) {
            nudgedFor = "";
            return;
        }
        if (!hash.equals(nudgedFor)) {
            nudgedFor = hash;
            nudgePause = FIRST_NUDGE_PAUSE;
        } else if (now.isBefore(nextNudge)) {
            return;
        }
        nextNudge = now.plus(nudgePause);
        nudgePause = Collections.min(List.of(nudgePause.multipliedBy(3).dividedBy(2), LONGEST_NUDGE_PAUSE));
        refreshVolume(pod, now);
        workers.forEach(worker -> refreshVolume(worker, now));
    }

    /** Any change to a pod makes the kubelet refresh its volumes at once, and not at its next sync. */
    void refreshVolume(Pod pod, Instant now) {
        // The time, and not the hash, from which a reader of pods could test guesses at a password.
        Object patch = Map.of("metadata", Map.of("annotations", Map.of(Api.GROUP + "/refreshed", now.toString())));
        client.resource(pod).patch(PatchContext.of(PatchType.JSON_MERGE), new String(Json.write(patch), UTF_8));
    }

    Optional<RuntimeReport> report() {
        return Optional.ofNullable(report);
    }

    /** The pod runs and has not answered, but it is too soon to call it silent. */
    boolean isAwaited() {
        return !process.isEmpty() && report == null && isLately();
    }

    RuntimeView.@Nullable Heard heard() {
        if (report == null) {
            return null;
        }
        Map<MemberId, MemberReport> members = new HashMap<>();
        report.members().forEach(member -> members.put(member.id(), member));
        return new RuntimeView.Heard(report.planHash(), plans.getOrDefault(report.planHash(), Map.of()), members);
    }

    private boolean isLately() {
        return Instant.now().isBefore(heardAt.plus(LATELY));
    }
}
