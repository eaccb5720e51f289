package io.pumphouse.cli.discover;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the values that stand at one place of the records. */
final class Shape {
    /** An object with more names than this has data for its keys. */
    private static final int MOST_FIELDS = 1000;

    /** What lies deeper is kept as JSON text. */
    private static final int DEEPEST = 8;

    final Spellings scalars = new Spellings();
    final Map<String, Shape> fields = new LinkedHashMap<>();

    @Nullable
    Shape elements;

    boolean hasObjects;
    boolean tooManyFields;

    /** Takes the value that the parser is at. */
    void add(JsonParser json, int depth) throws IOException {
        JsonToken token = json.currentToken();
        if (token.isStructStart() && depth > DEEPEST) {
            json.skipChildren();
            scalars.addString("");
        } else if (token == JsonToken.START_OBJECT) {
            hasObjects = true;
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                json.nextToken();
                if (fields.size() < MOST_FIELDS || fields.containsKey(name)) {
                    fields.computeIfAbsent(name, absent -> new Shape()).add(json, depth + 1);
                } else {
                    tooManyFields = true;
                    json.skipChildren();
                }
            }
        } else if (token == JsonToken.START_ARRAY) {
            elements = requireNonNullElse(elements, new Shape());
            while (json.nextToken() != JsonToken.END_ARRAY) {
                elements.add(json, depth + 1);
            }
        } else if (token == JsonToken.VALUE_STRING) {
            scalars.addString(json.getText());
        } else if (token != JsonToken.VALUE_NULL) {
            scalars.addLiteral(json.getText());
        }
    }

    /** How many of scalars, objects and arrays there are. */
    long kinds() {
        return Stream.of(scalars.count > 0, hasObjects, elements != null)
                .filter(Boolean::booleanValue)
                .count();
    }
}
