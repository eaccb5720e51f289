package io.pumphouse.planner.admission;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Secret;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.References;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.graph.Cycles;
import io.pumphouse.planner.graph.Flow;
import io.pumphouse.planner.graph.Node;
import io.pumphouse.planner.graph.RuntimeClaims;
import io.pumphouse.planner.resolve.Definitions;
import io.pumphouse.planner.resolve.ResolvedMember;
import io.pumphouse.planner.resolve.Resolver;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each pump and writer takes its rows, as declared. Each wiring resolves only what differs from the one before. */
final class Wiring {
    static final Wiring NONE = new Wiring(Map.of(), Map.of(), Map.of());

    private final Map<ResourceId, Definition> definitions;
    private final Map<QualifiedName, Secret> secrets;
    private final Map<ResourceId, Member> members;
    private @Nullable Flow flow;

    /**
     * @param needs itself, and what it refers to at any remove, missing or not
     * @param delivers the stream of a valid writer
     * @param node null if it has errors, or no runtime
     */
    private record Member(
            Set<ResourceId> needs,
            List<Problem> errors,
            @Nullable QualifiedName delivers,
            @Nullable QualifiedName runtime,
            @Nullable Node node) {}

    private Wiring(
            Map<ResourceId, Definition> definitions,
            Map<QualifiedName, Secret> secrets,
            Map<ResourceId, Member> members) {
        this.definitions = definitions;
        this.secrets = secrets;
        this.members = members;
    }

    /** Takes the resolver of these very resources. */
    Wiring following(Resources resources, Resolver resolver) {
        Map<ResourceId, Definition> now = new HashMap<>();
        resolver.inputs().ids().forEach(id -> now.put(id, resolver.definition(id)));
        Set<ResourceId> changed = differing(definitions, now);
        changed.addAll(readers(differing(secrets, resources.secrets()), resources));

        Map<ResourceId, Member> next = new HashMap<>();
        RuntimeClaims claims = null;
        // Every pump comes before the writers, which run where the pumps do.
        for (ResourceId id : resolver.inputs().ids()) {
            if (!id.isMember()) {
                continue;
            }
            if (id.kind() == ResourceKind.WRITER && claims == null) {
                claims = new RuntimeClaims(nodes(next));
            }
            Member known = members.get(id);
            boolean stands = known != null
                    && Collections.disjoint(changed, known.needs())
                    && (claims == null || Objects.equals(known.runtime(), runtimeOf(known.delivers(), claims)));
            next.put(id, stands ? requireNonNull(known) : resolve(id, resolver, claims));
        }
        return new Wiring(now, resources.secrets(), next);
    }

    private static <K, V> Set<K> differing(Map<K, V> before, Map<K, V> now) {
        return Stream.concat(
                        before.keySet().stream().filter(key -> !now.containsKey(key)),
                        now.keySet().stream().filter(key -> !Objects.equals(now.get(key), before.get(key))))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Set<ResourceId> readers(Set<QualifiedName> secrets, Resources resources) {
        Set<ResourceId> readers = new HashSet<>();
        if (!secrets.isEmpty()) {
            resources.declared().forEach((id, resource) -> {
                References read = Definitions.references(Resources.of(List.of(resource)), Accepted.NONE);
                if (!Collections.disjoint(secrets, read.secrets())
                        || !Collections.disjoint(secrets, read.writebacks())) {
                    readers.add(id);
                }
            });
        }
        return readers;
    }

    /** @param claims null for a pump */
    private static Member resolve(ResourceId id, Resolver resolver, @Nullable RuntimeClaims claims) {
        ResolvedMember member = resolver.member(id);
        Set<ResourceId> needs = new HashSet<>(member.links().dependencies());
        needs.add(id);
        // A stream that is missing or not shared is no dependency yet.
        Stream.concat(member.links().from().stream(), Stream.of(member.links().into()))
                .map(name -> QualifiedName.parse(name.contains("/") ? name : id.namespace() + "/" + name))
                .forEach(name -> needs.add(new ResourceId(ResourceKind.STREAM, name)));
        if (!member.isValid()) {
            return new Member(needs, member.checked().findings().errors(), null, null, null);
        }
        QualifiedName delivers =
                claims == null ? null : member.plan().nativeInputs().get(0);
        QualifiedName runtime = claims == null ? member.links().runtime() : runtimeOf(delivers, claims);
        if (runtime == null) {
            return new Member(needs, List.of(), delivers, null, null);
        }
        needs.add(new ResourceId(ResourceKind.RUNTIME, runtime));
        List<Problem> errors = resolver.placementErrors(member, runtime);
        Node node = new Node(
                id,
                member.footprint(resolver.runtime(runtime), resolver.inputs().mode()),
                true,
                member.started(),
                MemberHistory.NONE);
        return new Member(needs, errors, delivers, runtime, errors.isEmpty() ? node : null);
    }

    private static @Nullable QualifiedName runtimeOf(@Nullable QualifiedName stream, RuntimeClaims claims) {
        return stream == null ? null : claims.runtimeOf(stream).orElse(null);
    }

    private static List<Node> nodes(Map<ResourceId, Member> members) {
        return members.values().stream()
                .map(Member::node)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The members that are, or refer to, this resource. */
    List<ResourceId> users(ResourceId id) {
        return members.entrySet().stream()
                .filter(member -> member.getValue().needs().contains(id))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    Set<ResourceId> needs(ResourceId member) {
        return requireNonNull(members.get(member)).needs();
    }

    List<Problem> errors(ResourceId member) {
        return requireNonNull(members.get(member)).errors();
    }

    /** The shortest way from a member back to itself; empty if there is none, or no such member. */
    List<Node> loopThrough(ResourceId id) {
        Member member = members.get(id);
        if (member == null || member.node() == null) {
            return List.of();
        }
        if (flow == null) {
            flow = new Flow(nodes(members));
        }
        return Cycles.loopThrough(member.node(), flow);
    }
}
