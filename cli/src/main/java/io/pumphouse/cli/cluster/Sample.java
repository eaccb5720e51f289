package io.pumphouse.cli.cluster;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.LocalPortForward;
import io.pumphouse.app.Endpoints;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.planner.api.ResourceId;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What running members do now, from two reports of each of their pods.
 *
 * @param gaps why a pod could not be asked
 */
public record Sample(Map<ResourceId, Activity> members, List<String> gaps) {
    public static final Sample NONE = new Sample(Map.of(), List.of());

    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(10);

    private record Reading(RuntimeReport report, @Nullable Long cpuMillis, long atMillis) {
        static Reading of(Tunnel tunnel) throws IOException {
            RuntimeReport report = tunnel.call("GET", RuntimeReport.PATH, ANSWER_LIMIT, RuntimeReport.class);
            long now = System.nanoTime() / 1_000_000;
            // A pod that measures no time is too old to tell this either.
            boolean measures = report.members().stream().anyMatch(member -> member.timeSpent() != null);
            return new Reading(
                    report, measures ? tunnel.call("GET", Endpoints.CPU_PATH, ANSWER_LIMIT, Long.class) : null, now);
        }
    }

    public static Sample take(KubernetesClient client, Collection<Member> members, Duration interval) {
        Map<QualifiedName, Member> byRuntime = new TreeMap<>();
        members.stream()
                .filter(member -> !interval.isZero() && member.standing().is("Running", "Retrying"))
                .forEach(member -> member.runtime().ifPresent(runtime -> byRuntime.putIfAbsent(runtime, member)));
        // The threads mostly sleep. A fixed number keeps a large cluster's API server from a flood of port-forwards.
        ExecutorService threads = Executors.newFixedThreadPool(32);
        try {
            List<CompletableFuture<Sample>> parts = byRuntime.values().stream()
                    .map(member -> CompletableFuture.supplyAsync(() -> ofPod(client, member, interval), threads))
                    .toList();
            Map<ResourceId, Activity> all = new TreeMap<>();
            Set<String> gaps = new TreeSet<>();
            for (CompletableFuture<Sample> part : parts) {
                all.putAll(part.join().members);
                gaps.addAll(part.join().gaps);
            }
            return new Sample(all, List.copyOf(gaps));
        } finally {
            threads.shutdownNow();
        }
    }

    private static Sample ofPod(KubernetesClient client, Member member, Duration interval) {
        try {
            RuntimePod pod = RuntimePod.of(client, member);
            LocalPortForward forward = pod.forward();
            try (Tunnel tunnel = new Tunnel(forward.getLocalPort(), member.id().member(), forward)) {
                return through(tunnel, pod.cpuLimit(), interval);
            }
        } catch (CommandFailure | KubernetesClientException | IOException | InterruptedException e) {
            return new Sample(Map.of(), List.of(String.valueOf(e.getMessage())));
        }
    }

    private static Sample through(Tunnel tunnel, @Nullable Double cpuLimit, Duration interval)
            throws IOException, InterruptedException {
        Reading first = Reading.of(tunnel);
        Thread.sleep(interval.toMillis());
        Reading second = Reading.of(tunnel);
        long millis = Math.max(1, second.atMillis - first.atMillis);
        Double cores = first.cpuMillis == null || second.cpuMillis == null
                ? null
                : Double.valueOf((second.cpuMillis - first.cpuMillis) / (double) millis);
        Map<MemberId, MemberReport> earlier =
                first.report.members().stream().collect(Collectors.toMap(MemberReport::id, member -> member));
        Map<ResourceId, Activity> members = new TreeMap<>();
        for (MemberReport after : second.report.members()) {
            MemberReport before = earlier.get(after.id());
            // One that is starting reports no counts, which would look like a burst.
            if (before != null && (before.phase() == Phase.RUNNING || before.phase() == Phase.RETRYING)) {
                members.put(ResourceId.of(after.id()), Activity.between(before, after, millis, cores, cpuLimit));
            }
        }
        return new Sample(members, List.of());
    }

    public Optional<Activity> of(Member member) {
        return Optional.ofNullable(members.get(member.id()));
    }

    public void tellGaps(Console console) {
        gaps.forEach(gap -> console.tell("warning: no live figures: " + gap));
    }
}
