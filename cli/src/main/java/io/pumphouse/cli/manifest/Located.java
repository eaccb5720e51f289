package io.pumphouse.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A value of a manifest, and where it stands.
 *
 * @param line of its key, if it has one
 * @param children the fields of a map, or the items of a list by index
 * @param typed for a scalar of YAML, gives its text in the file
 */
public record Located(JsonNode json, int line, Map<String, Located> children, Supplier<Typed> typed) {
    /** A scalar as it was typed, without the header of a block, and where that starts; its column counts from 0. */
    public record Typed(String text, int line, int column) {
        Typed(String text, int line) {
            this(text, line, 0);
        }
    }

    /** From 1; a column that is not known is 0. */
    record Place(int line, int column) {}

    static Located map(int line, Map<String, Located> fields) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        fields.forEach((key, field) -> object.set(key, field.json));
        return new Located(object, line, fields, () -> new Typed("", line));
    }

    static Located list(int line, Map<String, Located> items) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        items.values().forEach(item -> array.add(item.json));
        return new Located(array, line, items, () -> new Typed("", line));
    }

    public Optional<Located> child(String name) {
        return Optional.ofNullable(children.get(name));
    }

    /** The value at the path, or else the nearest one on the way to it. */
    Located nearest(List<String> path) {
        return path.isEmpty()
                ? this
                : child(path.get(0))
                        .map(child -> child.nearest(path.subList(1, path.size())))
                        .orElse(this);
    }

    /** Where the file holds a position, counted from 1, in this text. Any style of scalar will do. */
    Place placeOf(int textLine, int textColumn) {
        if (!json.isTextual() || textLine == 0) {
            return new Place(line, 0);
        }
        String value = json.asText();
        int lineStart = 0;
        for (int skipped = 1; skipped < textLine; skipped++) {
            lineStart = Math.max(lineStart, value.indexOf('\n', lineStart) + 1);
        }
        int end = Math.min(value.length(), lineStart + Math.max(textColumn, 1));
        while (end < value.length() && Character.isWhitespace(value.charAt(end - 1))) {
            end++;
        }
        // Indenting and folding change only white space, and escapes only add, so the rest is in the file in order.
        Typed source = typed.get();
        int after = 0;
        for (int i = 0; i < end; i++) {
            if (!Character.isWhitespace(value.charAt(i)) && value.charAt(i) < 0x80) {
                int found = source.text().indexOf(value.charAt(i), after);
                if (found < 0) {
                    break;
                }
                after = found + 1;
            }
        }
        String before = source.text().substring(0, after);
        int breaks = (int) before.chars().filter(c -> c == '\n').count();
        int column = (breaks == 0 ? source.column() : 0) + before.codePointCount(before.lastIndexOf('\n') + 1, after);
        // Only ASCII is followed through the file.
        boolean exact = textColumn > 0 && after > 0 && source.text().charAt(after - 1) == value.charAt(end - 1);
        return new Place(source.line() + breaks, exact ? column : 0);
    }
}
