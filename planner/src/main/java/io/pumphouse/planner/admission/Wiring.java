package io.pumphouse.planner.admission;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Differences;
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
    static final Wiring NONE = new Wiring(Resources.of(List.of()), Map.of());

    private final Resources resources;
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

    private Wiring(Resources resources, Map<ResourceId, Member> members) {
        this.resources = resources;
        this.members = members;
    }

    /** Takes the resolver of these very resources. */
    Wiring following(Resources now, Resolver resolver) {
        Set<ResourceId> changed = changedIn(now);
        Map<ResourceId, Member> next = new HashMap<>(2 * members.size());
        for (ResourceKind kind : List.of(ResourceKind.PUMP, ResourceKind.WRITER)) {
            List<ResourceId> ids = now.declared().keySet().stream()
                    .filter(id -> id.kind() == kind)
                    .toList();
            // Writers run where the pumps do.
            RuntimeClaims claims =
                    kind == ResourceKind.WRITER && !ids.isEmpty() ? new RuntimeClaims(nodes(next)) : null;
            for (ResourceId id : ids) {
                Member known = members.get(id);
                boolean stands = known != null
                        && areApart(changed, known.needs())
                        && (claims == null || Objects.equals(known.runtime(), runtimeOf(known.delivers(), claims)));
                next.put(id, stands ? requireNonNull(known) : resolve(id, resolver, claims));
            }
        }
        return new Wiring(now, next);
    }

    /** Collections.disjoint walks its second argument. */
    private static boolean areApart(Set<ResourceId> some, Set<ResourceId> others) {
        return some.size() < others.size() ? Collections.disjoint(others, some) : Collections.disjoint(some, others);
    }

    /** Those that came, went, have another spec, or read a ConfigMap or Secret that changed. */
    private Set<ResourceId> changedIn(Resources now) {
        Set<ResourceId> changed = new HashSet<>(Differences.between(resources.declared(), now.declared()));
        changed.removeIf(id -> {
            CustomResource<?, ?> was = resources.declared().get(id);
            CustomResource<?, ?> is = now.declared().get(id);
            return was != null && is != null && Objects.equals(was.getSpec(), is.getSpec());
        });
        Set<QualifiedName> data = new HashSet<>(Differences.between(resources.secrets(), now.secrets()));
        data.addAll(Differences.between(resources.configMaps(), now.configMaps()));
        if (data.isEmpty()) {
            return changed;
        }
        Set<String> namespaces = data.stream().map(QualifiedName::namespace).collect(Collectors.toSet());
        now.declared().forEach((id, resource) -> {
            if (namespaces.contains(id.namespace())) {
                References read = Definitions.references(Resources.of(List.of(resource)), Accepted.NONE);
                if (Stream.of(read.configMaps(), read.secrets(), Set.of(id.writebackSecret(), id.tokenSecret()))
                        .anyMatch(names -> !Collections.disjoint(data, names))) {
                    changed.add(id);
                }
            }
        });
        return changed;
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
