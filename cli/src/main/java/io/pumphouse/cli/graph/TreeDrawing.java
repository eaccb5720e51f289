package io.pumphouse.cli.graph;

import static java.util.Objects.requireNonNull;

import io.pumphouse.cli.console.TerminalText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Draws a graph for a terminal, as a tree from each source. What is reached a second time is only named. */
public final class TreeDrawing {
    /** A longer chain goes on as a tree of its own, which keeps lines short and the stack shallow. */
    private static final int DEEPEST = 20;

    private final Graph graph;
    private final Map<String, List<Graph.Node>> next = new HashMap<>();
    private final Set<String> drawn = new HashSet<>();
    private final Deque<Graph.Node> roots = new ArrayDeque<>();
    private final List<String> lines = new ArrayList<>();

    public TreeDrawing(Graph graph) {
        this.graph = graph;
        Map<String, Graph.Node> nodes = graph.nodes().stream().collect(Collectors.toMap(Graph.Node::id, node -> node));
        graph.edges()
                .forEach(edge -> next.computeIfAbsent(edge.from(), unused -> new ArrayList<>())
                        .add(requireNonNull(nodes.get(edge.to()))));
    }

    public List<String> lines() {
        Set<String> fed = graph.edges().stream().map(Graph.Edge::to).collect(Collectors.toSet());
        graph.nodes().stream().filter(node -> !fed.contains(node.id())).forEach(roots::add);
        // Those that are left over are on a cycle.
        roots.addAll(graph.nodes());
        while (!roots.isEmpty()) {
            Graph.Node root = roots.remove();
            if (!drawn.contains(root.id())) {
                if (!lines.isEmpty()) {
                    lines.add("");
                }
                draw(root, "", "", 0);
            }
        }
        return lines.stream().map(TerminalText::of).toList();
    }

    private void draw(Graph.Node node, String lead, String indent, int depth) {
        if (depth == DEEPEST && !drawn.contains(node.id())) {
            lines.add(lead + node.title() + "  (see below)");
            roots.addFirst(node);
        } else if (!drawn.add(node.id())) {
            lines.add(lead + node.title() + "  (see above)");
        } else {
            lines.add((lead + node.title() + "  " + node.detail()).stripTrailing());
            List<Graph.Node> children = next.getOrDefault(node.id(), List.of());
            for (int i = 0; i < children.size(); i++) {
                boolean last = i == children.size() - 1;
                draw(children.get(i), indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "), depth + 1);
            }
        }
    }
}
