package io.pumphouse.cli.cluster;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Which members feed which, going by the names of their streams. */
public final class Topology {
    private final Map<ResourceId, Member> members = new TreeMap<>();
    private final Map<QualifiedName, List<Member>> readers = new HashMap<>();
    private final Map<QualifiedName, List<Member>> feeders = new HashMap<>();

    public Topology(Collection<Member> all) {
        all.forEach(member -> members.put(member.id(), member));
        for (Member member : members.values()) {
            member.reads()
                    .forEach(stream -> readers.computeIfAbsent(stream, unused -> new ArrayList<>())
                            .add(member));
            if (member.writes() != null) {
                feeders.computeIfAbsent(member.writes(), unused -> new ArrayList<>())
                        .add(member);
            }
        }
    }

    /** Pumps and then writers, by name. */
    public Collection<Member> members() {
        return members.values();
    }

    public Optional<Member> find(ResourceId id) {
        return Optional.ofNullable(members.get(id));
    }

    public Member named(Target target, String namespace) {
        return target.candidates(namespace).stream()
                .flatMap(member -> find(ResourceId.of(member)).stream())
                .findFirst()
                .orElseThrow(() -> new CommandFailure(target.notFound(namespace)
                        + Spelling.hint(
                                        target.name(),
                                        members.keySet().stream()
                                                .map(id -> id.name().name()))
                                .orElse("; see 'kubectl get pumps,sinkwriters -A'")));
    }

    public List<Member> readersOf(QualifiedName stream) {
        return readers.getOrDefault(stream, List.of());
    }

    public List<Member> feedersOf(QualifiedName stream) {
        return feeders.getOrDefault(stream, List.of());
    }

    public List<Member> feedersOf(Member member) {
        return member.reads().stream()
                .flatMap(stream -> feedersOf(stream).stream())
                .toList();
    }

    /** All whose rows reach it, nearest first. */
    public List<Member> upstreamOf(Member member) {
        List<Member> found = new ArrayList<>(List.of(member));
        Set<ResourceId> seen = new HashSet<>(Set.of(member.id()));
        for (int i = 0; i < found.size(); i++) {
            feedersOf(found.get(i)).stream()
                    .filter(feeder -> seen.add(feeder.id()))
                    .forEach(found::add);
        }
        return found.subList(1, found.size());
    }

    /** Each comes in a later wave than all that feed it. Those on a cycle, which cannot all run, come in the last. */
    public List<List<Member>> feedersFirst() {
        List<List<Member>> waves = new ArrayList<>();
        Map<ResourceId, Member> left = new TreeMap<>(members);
        while (!left.isEmpty()) {
            List<Member> free = left.values().stream()
                    .filter(member -> feedersOf(member).stream().noneMatch(feeder -> left.containsKey(feeder.id())))
                    .toList();
            List<Member> wave = free.isEmpty() ? List.copyOf(left.values()) : free;
            wave.forEach(member -> left.remove(member.id()));
            waves.add(wave);
        }
        return waves;
    }
}
