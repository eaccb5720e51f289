package io.pumphouse.planner.graph;

import io.pumphouse.model.QualifiedName;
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
import java.util.function.Function;
import java.util.function.Predicate;

/** Refuses each member that would close a loop. */
public final class Cycles {
    private static final String HIDDEN = "something in another namespace";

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
            refused.put(node.id(), problem(loopThrough(node, admitted), id -> true));
        }
        return refused;
    }

    /** Of the loop's first member. It names only the members and streams that are {@code shown}. */
    public static Problem problem(List<Node> loop, Predicate<ResourceId> shown) {
        return Problem.at(
                Reason.CYCLE,
                "rows would go round for ever: " + spell(loop, shown)
                        + "; remove a part of this cycle, or write elsewhere",
                loop.get(0).id().kind() == ResourceKind.PUMP ? "sql" : "options");
    }

    /** The shortest way from the newcomer back to itself; empty if there is none. */
    public static List<Node> loopThrough(Node newcomer, Flow admitted) {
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

    private static String spell(List<Node> loop, Predicate<ResourceId> shown) {
        Function<QualifiedName, String> stream =
                name -> shown.test(new ResourceId(ResourceKind.STREAM, name)) ? name.toString() : HIDDEN;
        List<String> steps = new ArrayList<>(List.of(loop.get(0).id().toString()));
        for (int i = 0; i < loop.size(); i++) {
            Footprint.End written = loop.get(i).footprint().output();
            Node reader = loop.get((i + 1) % loop.size());
            Footprint.End read = reader.footprint().inputs().stream()
                    .filter(input -> !Collections.disjoint(input.places(), written.places()))
                    .findFirst()
                    .orElseThrow();
            String data = stream.apply(read.stream());
            if (loop.get(i).id().kind() == ResourceKind.WRITER) {
                data = data.equals(HIDDEN) ? data : "the data of " + data;
            } else if (!stream.apply(written.stream()).equals(data)) {
                data = stream.apply(written.stream()) + ", the same data as " + data;
            }
            for (String step :
                    List.of(data, shown.test(reader.id()) ? reader.id().toString() : HIDDEN)) {
                if (!step.equals(HIDDEN) || !steps.get(steps.size() - 1).endsWith(HIDDEN)) {
                    steps.add(step);
                }
            }
        }
        return String.join(" -> ", steps);
    }
}
