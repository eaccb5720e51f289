package io.pumphouse.planner.graph;

import io.pumphouse.planner.api.Footprint;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Refuses each member that would close a loop. */
public final class Cycles {
    private Cycles() {}

    public static Map<ResourceId, Problem> refuse(Collection<Node> nodes) {
        List<Node> suspects = new ArrayList<>(Flow.leftOut(nodes, Flow.readersFirst(nodes)));
        suspects.sort(Node.SENIORITY);
        Flow admitted = new Flow(List.of());
        List<Node> closers = new ArrayList<>();
        for (Node node : suspects) {
            if (loopThrough(node, admitted).isEmpty()) {
                admitted.add(node);
            } else if (node.valid()) {
                closers.add(node);
            }
        }
        // Spelled only now, so that a message does not change as newcomers grow senior.
        Map<ResourceId, Problem> refused = new TreeMap<>();
        for (Node node : closers) {
            String message = "rows would go round for ever: " + spell(loopThrough(node, admitted))
                    + "; remove a part of this cycle, or write elsewhere";
            refused.put(
                    node.id(),
                    Problem.at(Reason.CYCLE, message, node.id().kind() == ResourceKind.PUMP ? "sql" : "options"));
        }
        return refused;
    }

    /** The shortest way from the newcomer back to itself; empty if there is none. */
    private static List<Node> loopThrough(Node newcomer, Flow admitted) {
        List<String> inputs = Flow.inputPlaces(newcomer);
        Map<ResourceId, Node> feeders = new HashMap<>();
        Deque<Node> queue = new ArrayDeque<>(List.of(newcomer));
        while (!queue.isEmpty()) {
            Node last = queue.remove();
            if (!Collections.disjoint(last.footprint().output().places(), inputs)) {
                Deque<Node> loop = new ArrayDeque<>();
                for (Node node = last; node != null; node = feeders.get(node.id())) {
                    loop.addFirst(node);
                }
                return List.copyOf(loop);
            }
            for (Node reader : admitted.fedBy(last)) {
                if (feeders.putIfAbsent(reader.id(), last) == null) {
                    queue.add(reader);
                }
            }
        }
        return List.of();
    }

    private static String spell(List<Node> loop) {
        StringBuilder text = new StringBuilder(loop.get(0).id().toString());
        for (int i = 0; i < loop.size(); i++) {
            Footprint.End written = loop.get(i).footprint().output();
            Node reader = loop.get((i + 1) % loop.size());
            Footprint.End read = reader.footprint().inputs().stream()
                    .filter(input -> !Collections.disjoint(input.places(), written.places()))
                    .findFirst()
                    .orElseThrow();
            text.append(" -> ");
            if (loop.get(i).id().kind() == ResourceKind.WRITER) {
                text.append("the data of ");
            } else if (!written.stream().equals(read.stream())) {
                text.append(written.stream()).append(", the same data as ");
            }
            text.append(read.stream()).append(" -> ").append(reader.id());
        }
        return text.toString();
    }
}
