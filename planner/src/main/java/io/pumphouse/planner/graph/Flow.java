package io.pumphouse.planner.graph;

import io.pumphouse.planner.api.ResourceId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Which members feed which, through streams and through outside systems. */
public final class Flow {
    private final Map<String, List<Node>> readers = new HashMap<>();

    public Flow(Collection<Node> nodes) {
        nodes.forEach(this::add);
    }

    void add(Node node) {
        inputPlaces(node)
                .forEach(place -> readers.computeIfAbsent(place, unused -> new ArrayList<>())
                        .add(node));
    }

    static List<String> inputPlaces(Node node) {
        return node.footprint().inputs().stream()
                .flatMap(input -> input.places().stream())
                .distinct()
                .toList();
    }

    List<Node> fedBy(Node node) {
        return node.footprint().output().places().stream()
                .flatMap(place -> readers.getOrDefault(place, List.of()).stream())
                .sorted(Comparator.comparing(Node::id))
                .toList();
    }

    /** Every member that rows of this one reach, nearest first. */
    public Set<ResourceId> downstream(Node start) {
        Set<ResourceId> reached = new LinkedHashSet<>();
        Deque<Node> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            for (Node reader : fedBy(queue.remove())) {
                if (reached.add(reader.id())) {
                    queue.add(reader);
                }
            }
        }
        return reached;
    }

    /** Each member before those that feed it. It leaves out those that are on a cycle or feed one. */
    static List<Node> readersFirst(Collection<Node> nodes) {
        // Counted by place, since a topic with many writers and many readers joins every pair of them.
        Map<String, Integer> unplacedReaders = new HashMap<>();
        nodes.forEach(node -> inputPlaces(node).forEach(place -> unplacedReaders.merge(place, 1, Integer::sum)));
        Map<String, List<Node>> writers = new HashMap<>();
        Predicate<Node> feedsNone = node -> node.footprint().output().places().stream()
                .allMatch(place -> unplacedReaders.getOrDefault(place, 0) == 0);
        TreeSet<Node> ready = new TreeSet<>(Comparator.comparing(Node::id));
        for (Node node : nodes) {
            node.footprint()
                    .output()
                    .places()
                    .forEach(place -> writers.computeIfAbsent(place, unused -> new ArrayList<>())
                            .add(node));
            if (feedsNone.test(node)) {
                ready.add(node);
            }
        }
        List<Node> order = new ArrayList<>();
        for (Node next = ready.pollFirst(); next != null; next = ready.pollFirst()) {
            order.add(next);
            for (String place : inputPlaces(next)) {
                if (unplacedReaders.merge(place, -1, Integer::sum) == 0) {
                    writers.getOrDefault(place, List.of()).stream()
                            .filter(feedsNone)
                            .forEach(ready::add);
                }
            }
        }
        return order;
    }

    /** The nodes that {@link #readersFirst} left out of its order. */
    static List<Node> leftOut(Collection<Node> nodes, List<Node> order) {
        Set<ResourceId> placed = order.stream().map(Node::id).collect(Collectors.toSet());
        return nodes.stream().filter(node -> !placed.contains(node.id())).toList();
    }
}
