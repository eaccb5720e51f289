package io.pumphouse.operator.planning;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.pumphouse.crds.ListenerStatus;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.operator.workload.ChildNames;
import io.pumphouse.planner.api.Differences;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Verdict;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of the latest planning, already stored and so safe to roll out.
 *
 * @param versions which version of each resource was planned
 * @param uncreated why each missing PumpRuntime could not be created
 */
public record Planned(
        Map<ResourceId, Version> versions,
        Map<ResourceId, Verdict> verdicts,
        Map<QualifiedName, PlannedRuntime> runtimes,
        Map<QualifiedName, String> uncreated) {
    static final Planned NOTHING = new Planned(Map.of(), Map.of(), Map.of(), Map.of());

    public record Version(String uid, @Nullable Long generation) {}

    public static Version version(HasMetadata resource) {
        return new Version(
                resource.getMetadata().getUid(), resource.getMetadata().getGeneration());
    }

    public @Nullable ListenerStatus listener(HasMetadata resource) {
        ResourceId id = ResourceId.of(resource);
        return runtimes.values().stream()
                .flatMap(runtime -> runtime.listeners().stream()
                        .filter(listener -> listener.owner().equals(id))
                        .map(listener -> new ListenerStatus(
                                new ChildNames(runtime.plan().runtime()).url(listener),
                                listener.tokenSecret().orElse(null))))
                .findFirst()
                .orElse(null);
    }

    /** The resources whose status or workload may have to change. */
    Set<ResourceId> changedSince(Planned earlier) {
        Set<ResourceId> changed = new HashSet<>(Differences.between(earlier.versions, versions));
        changed.addAll(Differences.between(earlier.verdicts, verdicts));
        Set<QualifiedName> forAllMembers = new HashSet<>(Differences.between(earlier.uncreated, uncreated));
        for (QualifiedName name : Differences.between(earlier.runtimes, runtimes)) {
            changed.add(new ResourceId(ResourceKind.RUNTIME, name));
            PlannedRuntime was = earlier.runtimes.get(name);
            PlannedRuntime now = runtimes.get(name);
            Stream.concat(Stream.ofNullable(was), Stream.ofNullable(now))
                    .flatMap(runtime -> runtime.listeners().stream())
                    .forEach(listener -> changed.add(listener.owner()));
            if (was == null || now == null) {
                forAllMembers.add(name);
            } else {
                Differences.between(was.pipelines(), now.pipelines())
                        .forEach(member -> changed.add(ResourceId.of(member)));
            }
        }
        if (!forAllMembers.isEmpty()) {
            membersIn(forAllMembers).forEach(changed::add);
        }
        return changed;
    }

    /** Also those that are not in the runtime's plan, because they are invalid. */
    public Stream<ResourceId> membersIn(Set<QualifiedName> names) {
        return verdicts.entrySet().stream()
                .filter(entry -> {
                    Verdict.Member member = entry.getValue().member();
                    return member != null && member.runtime() != null && names.contains(member.runtime());
                })
                .map(Map.Entry::getKey);
    }

    /** Empty until this very version of the resource has been planned. */
    public Optional<Verdict> verdict(HasMetadata resource) {
        ResourceId id = ResourceId.of(resource);
        return Optional.ofNullable(verdicts.get(id))
                .filter(unused -> version(resource).equals(versions.get(id)));
    }
}
