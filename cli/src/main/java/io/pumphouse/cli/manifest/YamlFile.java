package io.pumphouse.cli.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** The documents of one YAML file, as the JSON that kubectl would send. */
public final class YamlFile {
    public static final int MAX_BYTES = 8 << 20;
    static final int MAX_DEPTH = 64;

    /** All that a cluster stores of a resource. The parser's time grows with the square of a line's length. */
    private static final int MAX_LINE = 3 << 19;

    static final int MAX_VALUES = 1_000_000;
    private static final Tag UNQUOTED = new Tag("!unquoted");
    private static final Set<Tag> RESOLVED = Set.of(UNQUOTED, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL);

    private final String name;
    private final String text;
    private final Consumer<Finding> findings;
    private final boolean verbatim;
    private long values;
    private long characters;

    /** Ends the reading of a file. */
    private static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;
        private final int line;
        private final String reason;

        Refusal(int line, String reason) {
            this.line = line;
            this.reason = reason;
        }
    }

    private YamlFile(String name, String text, boolean verbatim, Consumer<Finding> findings) {
        this.verbatim = verbatim;
        this.name = name;
        this.text = text;
        this.findings = findings;
    }

    /** The documents up to the first that cannot be read, which becomes a finding. */
    static List<Located> read(String name, String text, Consumer<Finding> findings) {
        return read(name, text, false, findings);
    }

    /** For a file that kubectl never sees: every scalar but null is the text that was typed, so NO stays a country. */
    public static List<Located> readVerbatim(String name, String text, Consumer<Finding> findings) {
        return read(name, text, true, findings);
    }

    private static List<Located> read(String name, String text, boolean verbatim, Consumer<Finding> findings) {
        List<Located> documents = new ArrayList<>();
        try {
            new YamlFile(name, text, verbatim, findings).readInto(documents);
        } catch (Refusal e) {
            findings.accept(Finding.error(name, e.line, e.reason));
        } catch (YAMLException e) {
            findings.accept(SyntaxError.describe(name, e));
        }
        return documents;
    }

    private void readInto(List<Located> documents) throws Refusal {
        if (text.lines().anyMatch(line -> line.length() > MAX_LINE)) {
            throw new Refusal(0, "a line is over the limit of 1.5 MiB; write it as several");
        }
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MAX_BYTES);
        options.setNestingDepthLimit(MAX_DEPTH);
        // What aliases expand to is limited instead of their number.
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        Resolver marksUnquoted = new Resolver() {
            @Override
            public Tag resolve(NodeId kind, String value, boolean implicit) {
                return kind == NodeId.scalar && implicit ? UNQUOTED : super.resolve(kind, value, false);
            }
        };
        Composer composer = new Composer(new ParserImpl(new StreamReader(text), options), marksUnquoted, options);
        while (composer.checkNode()) {
            Node document = composer.getNode();
            documents.add(convert(document, lineOf(document), 0));
        }
    }

    private Located convert(Node node, int line, int depth) throws Refusal {
        if (depth > MAX_DEPTH) {
            throw new Refusal(line, SyntaxError.TOO_DEEP);
        }
        characters += node instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
        if (++values > MAX_VALUES || characters > MAX_BYTES) {
            throw new Refusal(
                    line, "with its aliases expanded, the file is over the limit of a million values or 8 MiB");
        }
        Map<String, Located> children = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            addFields(mapping, children, depth + 1);
            return Located.map(line, children);
        }
        if (node instanceof SequenceNode sequence) {
            for (Node item : sequence.getValue()) {
                children.put(Integer.toString(children.size()), convert(item, lineOf(item), depth + 1));
            }
            return Located.list(line, children);
        }
        return new Located(scalar((ScalarNode) node), line, Map.of(), () -> typed(node));
    }

    private void addFields(MappingNode mapping, Map<String, Located> fields, int depth) throws Refusal {
        Set<String> written = new HashSet<>();
        for (NodeTuple entry : mapping.getValue()) {
            int line = lineOf(entry.getKeyNode());
            JsonNode key = convert(entry.getKeyNode(), line, depth).json();
            if (key.isContainerNode() || key.isNull()) {
                throw new Refusal(line, "a key must be text; quote it, or fill in the template that left it here");
            }
            Located value = convert(entry.getValueNode(), line, depth);
            if (key.asText().equals("<<") && entry.getKeyNode().getTag().equals(UNQUOTED)) {
                fields.putAll(merged(value));
                continue;
            }
            if (!written.add(key.asText())) {
                findings.accept(new Finding(name, line, "", "this key is given twice; the last one counts", false));
            }
            fields.put(key.asText(), value);
        }
    }

    private static Map<String, Located> merged(Located value) throws Refusal {
        Map<String, Located> fields = new LinkedHashMap<>();
        for (Located map : value.json().isArray() ? value.children().values() : List.of(value)) {
            if (!map.json().isObject()) {
                throw new Refusal(value.line(), "<< takes a map or a list of maps");
            }
            map.children().forEach(fields::putIfAbsent);
        }
        return fields;
    }

    private JsonNode scalar(ScalarNode node) throws Refusal {
        if (RESOLVED.contains(node.getTag()) && (!verbatim || PlainScalar.isNull(node.getValue()))) {
            return PlainScalar.resolve(node.getValue())
                    .orElseThrow(() -> new Refusal(lineOf(node), "JSON has no infinity or NaN; quote this value"));
        }
        if (node.getTag().equals(Tag.BINARY)) {
            try {
                return TextNode.valueOf(new String(Base64.getMimeDecoder().decode(node.getValue()), UTF_8));
            } catch (IllegalArgumentException e) {
                throw new Refusal(lineOf(node), "a !!binary value must be base64");
            }
        }
        return TextNode.valueOf(node.getValue());
    }

    private Located.Typed typed(Node node) {
        int start = text.offsetByCodePoints(0, node.getStartMark().getIndex());
        String typed = text.substring(
                start,
                text.offsetByCodePoints(
                        start,
                        node.getEndMark().getIndex() - node.getStartMark().getIndex()));
        boolean block = node instanceof ScalarNode scalar
                && switch (scalar.getScalarStyle()) {
                    case LITERAL, FOLDED -> true;
                    default -> false;
                };
        return block
                ? new Located.Typed(typed.substring(typed.indexOf('\n') + 1), lineOf(node) + 1)
                : new Located.Typed(typed, lineOf(node), node.getStartMark().getColumn());
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
