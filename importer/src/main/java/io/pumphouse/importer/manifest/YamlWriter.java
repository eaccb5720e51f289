package io.pumphouse.importer.manifest;

import io.pumphouse.importer.ddl.Option;
import io.pumphouse.importer.script.Place;
import io.pumphouse.model.SecretMask;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.comments.CommentLine;
import org.yaml.snakeyaml.comments.CommentType;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes resources with their comments, and remembers where each line came from. */
public final class YamlWriter {
    private static final Set<String> CORE_KINDS = Set.of("Namespace", "Secret");
    private static final Set<String> BLOCKS = Set.of("sql", "columns");

    /** Text that kubectl, which reads YAML 1.1, could take for a boolean or a number. */
    private static final Pattern NEEDS_QUOTES = Pattern.compile("(?s)[yYnN]|[-+.]?[0-9].*");

    /** Line breaks, and what YAML does not allow in a file. */
    private static final Pattern NOT_IN_COMMENTS = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\uFFFE\\uFFFF]");

    private final Yaml yaml;
    private final SecretMask mask;
    private final boolean namesNamespaces;
    private final StringBuilder text = new StringBuilder();
    private final List<Origin> origins = new ArrayList<>();

    public YamlWriter(SecretMask mask, boolean namesNamespaces) {
        this.mask = mask;
        this.namesNamespaces = namesNamespaces;
        DumperOptions options = new DumperOptions();
        options.setProcessComments(true);
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        yaml = new Yaml(options);
    }

    public String text() {
        return text.toString();
    }

    /** One for each line of the text, up to the last resource. */
    public List<Origin> origins() {
        return List.copyOf(origins);
    }

    public void write(Resource resource) {
        int start = text.length();
        text.append(start == 0 ? "" : "---\n");
        comment(resource.comments);
        StringWriter document = new StringWriter();
        yaml.serialize(node("", document(resource)), document);
        text.append(document);
        int lines = (int) text.substring(start).chars().filter(c -> c == '\n').count();
        List<Place> last = resource.lastLines.size() < lines ? resource.lastLines : List.of();
        Stream.concat(Collections.nCopies(lines - last.size(), resource.place).stream(), last.stream())
                .forEach(place -> origins.add(new Origin(place, resource.isUnsupported)));
    }

    public void comment(List<String> lines) {
        lines.forEach(line -> text.append('#').append(safe(line)).append('\n'));
    }

    private String safe(String comment) {
        return NOT_IN_COMMENTS.matcher(mask.apply(comment)).replaceAll(" ").stripTrailing();
    }

    private Map<String, Object> document(Resource resource) {
        Map<String, Object> metadata = new LinkedHashMap<>(Map.of("name", resource.name.name()));
        if (namesNamespaces && !resource.kind.equals("Namespace")) {
            metadata.put("namespace", resource.name.namespace());
        }
        if (!resource.labels.isEmpty()) {
            metadata.put("labels", resource.labels);
        }
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("apiVersion", CORE_KINDS.contains(resource.kind) ? "v1" : "pumphouse.io/v1alpha1");
        document.put("kind", resource.kind);
        document.put("metadata", metadata);
        if (!resource.body.isEmpty()) {
            document.put(resource.kind.equals("Secret") ? "stringData" : "spec", resource.body);
        }
        return document;
    }

    private Node node(String field, Object value) {
        if (value instanceof Map<?, ?> map) {
            List<NodeTuple> entries = new ArrayList<>();
            map.forEach((key, each) -> entries.add(new NodeTuple(scalar(key.toString()), node(key.toString(), each))));
            boolean isShort = field.endsWith("Ref") || field.equals("rowtime");
            return new MappingNode(Tag.MAP, entries, isShort ? FlowStyle.FLOW : FlowStyle.BLOCK);
        }
        if (value instanceof List<?> list && list.get(0) instanceof Option) {
            List<NodeTuple> entries =
                    list.stream().map(Option.class::cast).map(this::entry).toList();
            return new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK);
        }
        if (value instanceof List<?> list) {
            List<Node> items = list.stream().map(each -> node("", each)).toList();
            return new SequenceNode(Tag.SEQ, items, list.get(0) instanceof String ? FlowStyle.FLOW : FlowStyle.BLOCK);
        }
        String string = field.equals("description") ? mask.apply(value.toString()) : value.toString();
        return BLOCKS.contains(field) && (string.contains("\n") || string.startsWith("\"") || field.equals("sql"))
                ? new ScalarNode(Tag.STR, string + "\n", null, null, ScalarStyle.LITERAL)
                : scalar(string);
    }

    private NodeTuple entry(Option option) {
        Node key = scalar(option.name());
        key.setBlockComments(option.comments().stream()
                .map(line -> new CommentLine(null, null, safe(line), CommentType.BLOCK))
                .toList());
        return new NodeTuple(key, scalar(option.value()));
    }

    private static Node scalar(String value) {
        ScalarStyle style = NOT_IN_COMMENTS.matcher(value).find()
                ? ScalarStyle.DOUBLE_QUOTED
                : NEEDS_QUOTES.matcher(value).matches() ? ScalarStyle.SINGLE_QUOTED : ScalarStyle.PLAIN;
        return new ScalarNode(Tag.STR, value, null, null, style);
    }
}
