package io.pumphouse.cli.status;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.cli.cluster.Inventory;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Mentions;
import io.pumphouse.cli.cluster.Sample;
import io.pumphouse.cli.cluster.Standing;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.cli.console.Console;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds why members do not run, following what each status names to the resource at fault. */
public final class Examiner {
    /** Those for which a stopped member that the message names is the cause. */
    private static final Set<String> WAITS_FOR_READER = Set.of(Reason.NO_READER.toString(), "Blocked");

    private final Inventory cluster;
    private final Topology topology;
    private final Sample sample;
    private final Map<ResourceId, Optional<Standing>> known = new HashMap<>();

    public Examiner(Inventory cluster, Topology topology, Sample sample) {
        this.cluster = cluster;
        this.topology = topology;
        this.sample = sample;
        topology.members().forEach(member -> known.put(member.id(), Optional.of(member.standing())));
    }

    public Overview overview() {
        List<CustomResource<?, ?>> others = Stream.of(ResourceKind.RUNTIME, ResourceKind.SERVER, ResourceKind.STREAM)
                .flatMap(kind -> cluster.listIfAllowed(kind).orElse(List.of()).stream())
                .toList();
        others.forEach(resource -> known.put(ResourceId.of(resource), Optional.of(Standing.of(resource))));
        List<Examination> members =
                topology.members().stream().map(this::examine).toList();
        Map<List<String>, Cause> attention = new LinkedHashMap<>();
        Stream.concat(
                        others.stream()
                                .flatMap(resource -> fault(ResourceId.of(resource), Standing.of(resource)).stream()),
                        members.stream().flatMap(member -> member.causes().stream()))
                .forEach(cause -> attention.putIfAbsent(List.of(cause.culprit(), cause.message()), cause));
        return new Overview(members, List.copyOf(attention.values()));
    }

    public Examination examine(Member member) {
        Standing standing = member.standing();
        List<Cause> causes = new ArrayList<>();
        fault(member.id(), standing).ifPresent(causes::add);
        if (standing.is("Running")) {
            causes.addAll(new LagCauses(topology, sample).of(member));
        }
        MemberStatus status = member.status();
        if (status != null && requireNonNullElse(status.errors(), 0L) > 0) {
            causes.add(new Cause(
                    "DeadLetters",
                    member.id().toString(),
                    List.of(),
                    "it holds " + Console.count(requireNonNull(status.errors()), "dead letter") + "; the newest: "
                            + status.lastBadRow() + ". See 'pumphouse errors "
                            + member.label(member.id().namespace()) + " -n "
                            + member.id().namespace() + "'"));
        }
        return new Examination(
                member.label(cluster.implied()),
                standing.phase(),
                standing.ready(),
                status,
                sample.of(member).orElse(null),
                causes);
    }

    /** One that is ready has a fault only if it names a resource that has, as one does whose stream's edit is held. */
    private Optional<Cause> fault(ResourceId sufferer, Standing first) {
        List<ResourceId> path = new ArrayList<>(List.of(sufferer));
        Standing standing = first;
        for (ResourceId next = suspect(standing, path); next != null; next = suspect(standing, path)) {
            path.add(next);
            standing = standingOf(next).orElseThrow();
        }
        ResourceId culprit = path.get(path.size() - 1);
        List<String> through = path.stream()
                .skip(1)
                .limit(Math.max(0, path.size() - 2))
                .map(ResourceId::toString)
                .toList();
        if (!standing.ready()) {
            return Optional.of(new Cause(
                    standing.reason(),
                    culprit.toString(),
                    through,
                    standing.message().isEmpty() ? "it is " + standing.phase() : standing.message()));
        }
        return path.size() == 1
                ? Optional.empty()
                : Optional.of(new Cause(
                        "Stopped",
                        culprit.toString(),
                        through,
                        "it is stopped, and its feeders wait for it; run 'pumphouse start "
                                + culprit.member().kind().name().toLowerCase(Locale.ROOT) + "/"
                                + culprit.name().name() + " -n " + culprit.namespace() + "'"));
    }

    private @Nullable ResourceId suspect(Standing standing, List<ResourceId> path) {
        return Mentions.in(standing.message()).stream()
                .filter(id -> !path.contains(id))
                .filter(id -> standingOf(id)
                        .filter(other -> !other.ready()
                                || (id.isMember()
                                        && other.is("Stopped")
                                        && WAITS_FOR_READER.contains(standing.reason())))
                        .isPresent())
                .findFirst()
                .orElse(null);
    }

    private Optional<Standing> standingOf(ResourceId id) {
        return known.computeIfAbsent(id, unused -> cluster.find(id).map(Standing::of));
    }
}
