package io.pumphouse.cli.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The objects of one JSON file. The YAML parser would refuse its tabs and some of its escapes. */
final class JsonFile {
    private static final Pattern START = Pattern.compile("\ufeff?\\s*+\\{\\s*+\"");

    private JsonFile() {}

    /** Objects with {@code ---} between them are YAML. */
    static boolean matches(String text) {
        return START.matcher(text).lookingAt() && !text.contains("\n---");
    }

    /** The objects up to the first that cannot be read, which becomes a finding. */
    static List<Located> read(String name, String text, Consumer<Finding> findings) {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(YamlFile.MAX_DEPTH)
                        .maxTokenCount(2L * YamlFile.MAX_VALUES)
                        .build())
                .build();
        List<Located> objects = new ArrayList<>();
        try (JsonParser parser = factory.createParser(text.getBytes(UTF_8))) {
            try {
                while (parser.nextToken() != null) {
                    objects.add(value(parser, lineOf(parser)));
                }
            } catch (IOException e) {
                // The parser's own words quote the file.
                String reason = e instanceof StreamConstraintsException
                        ? "the file is over the limit of a million values, or of " + YamlFile.MAX_DEPTH + " levels"
                        : "this is not valid JSON; check the quotes, commas and brackets";
                findings.accept(Finding.error(name, parser.currentLocation().getLineNr(), reason));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return objects;
    }

    private static Located value(JsonParser parser, int line) throws IOException {
        JsonToken first = parser.currentToken();
        if (first.isScalarValue()) {
            String text = parser.getText();
            JsonNode json = first == JsonToken.VALUE_STRING
                    ? TextNode.valueOf(text)
                    : PlainScalar.resolve(text).orElseThrow();
            return new Located(json, line, Map.of(), () -> new Located.Typed("", line));
        }
        Map<String, Located> children = new LinkedHashMap<>();
        while (!parser.nextToken().isStructEnd()) {
            int childLine = lineOf(parser);
            String key = Integer.toString(children.size());
            if (first == JsonToken.START_OBJECT) {
                key = parser.currentName();
                parser.nextToken();
            }
            children.put(key, value(parser, childLine));
        }
        return first == JsonToken.START_OBJECT ? Located.map(line, children) : Located.list(line, children);
    }

    private static int lineOf(JsonParser parser) {
        return parser.currentTokenLocation().getLineNr();
    }
}
