package io.pumphouse.planner.graph;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.Footprint;
import io.pumphouse.planner.api.ResourceId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Members of one runtime that are joined by native streams or read-once sources.
 *
 * @param members in start order, readers first
 */
public record Pipeline(QualifiedName runtime, List<Node> members) {
    private record Joint(QualifiedName runtime, QualifiedName stream) {}

    /** In the order of their first members by name, so that the same members always give the same plan. */
    public static List<Pipeline> of(Collection<Node> nodes) {
        List<Node> sorted =
                nodes.stream().sorted(Comparator.comparing(Node::id)).toList();
        Map<Joint, List<Node>> unvisited = new HashMap<>();
        for (Node node : sorted) {
            joints(node)
                    .forEach(joint -> unvisited
                            .computeIfAbsent(joint, unused -> new ArrayList<>())
                            .add(node));
        }
        Set<ResourceId> taken = new HashSet<>();
        List<Pipeline> pipelines = new ArrayList<>();
        for (Node first : sorted) {
            if (!taken.add(first.id())) {
                continue;
            }
            List<Node> members = new ArrayList<>(List.of(first));
            for (int i = 0; i < members.size(); i++) {
                for (Joint joint : joints(members.get(i))) {
                    for (Node other : Objects.requireNonNullElse(unvisited.remove(joint), List.<Node>of())) {
                        if (taken.add(other.id())) {
                            members.add(other);
                        }
                    }
                }
            }
            List<Node> order = new ArrayList<>(Flow.readersFirst(members));
            // Only the old footprint of a paused member can close a loop, and then its feeders are listed by discovery.
            order.addAll(Flow.leftOut(members, order));
            pipelines.add(new Pipeline(first.footprint().runtime(), order));
        }
        return pipelines;
    }

    private static List<Joint> joints(Node node) {
        return node.footprint().joins().stream()
                .map(stream -> new Joint(node.footprint().runtime(), stream))
                .toList();
    }

    Set<QualifiedName> joins() {
        return members.stream()
                .flatMap(node -> node.footprint().joins().stream())
                .collect(Collectors.toSet());
    }

    /** No rows have entered it yet. */
    boolean isNew() {
        return members.stream()
                .noneMatch(node -> node.history().hasRun()
                        && !node.footprint().inputs().stream().allMatch(Footprint.End::isNative));
    }
}
