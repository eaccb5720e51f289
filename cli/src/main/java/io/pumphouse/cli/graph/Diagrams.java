package io.pumphouse.cli.graph;

import io.pumphouse.cli.console.TerminalText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a graph for drawing tools. Nodes go by numbers, so users' text stands only in labels, where it is escaped. */
public final class Diagrams {
    private Diagrams() {}

    public static List<String> mermaid(Graph graph) {
        List<String> lines = new ArrayList<>(List.of("flowchart LR"));
        Map<String, String> ids = ids(graph);
        for (Graph.Node node : graph.nodes()) {
            String label = '"' + label(node, Diagrams::mermaidText, "<br>") + '"';
            lines.add("  " + ids.get(node.id()) + (node.isStream() ? "([" + label + "])" : "[" + label + "]"));
        }
        graph.edges().forEach(edge -> lines.add("  " + ids.get(edge.from()) + " --> " + ids.get(edge.to())));
        return lines;
    }

    public static List<String> dot(Graph graph) {
        List<String> lines = new ArrayList<>(List.of("digraph pumphouse {", "  rankdir=LR;"));
        Map<String, String> ids = ids(graph);
        for (Graph.Node node : graph.nodes()) {
            lines.add("  " + ids.get(node.id()) + " [shape=" + (node.isStream() ? "ellipse" : "box") + ", label=\""
                    + label(node, Diagrams::dotText, "\\n") + "\"];");
        }
        graph.edges().forEach(edge -> lines.add("  " + ids.get(edge.from()) + " -> " + ids.get(edge.to()) + ";"));
        lines.add("}");
        return lines;
    }

    private static Map<String, String> ids(Graph graph) {
        Map<String, String> ids = new HashMap<>();
        graph.nodes().forEach(node -> ids.put(node.id(), "n" + (ids.size() + 1)));
        return ids;
    }

    private static String label(Graph.Node node, UnaryOperator<String> escape, String lineBreak) {
        return Stream.of(node.title(), node.detail())
                .filter(line -> !line.isEmpty())
                .map(TerminalText::of)
                .map(escape)
                .collect(Collectors.joining(lineBreak));
    }

    /** Labels are HTML and Markdown, so all but the plainest characters become entities. */
    private static String mermaidText(String text) {
        return text.codePoints()
                .mapToObj(point -> Character.isLetterOrDigit(point) || " ,./-".indexOf(point) >= 0
                        ? Character.toString(point)
                        : "#" + point + ";")
                .collect(Collectors.joining());
    }

    private static String dotText(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
    }
}
