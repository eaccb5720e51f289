package io.pumphouse.engine.function;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pumphouse.model.Json;
import io.pumphouse.model.function.JsonPath;
import io.pumphouse.spi.SqlFunction;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Functions that read JSON text only as far as they must. Text that is not JSON up to there has nothing at any path. */
public final class JsonFunctions {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    private JsonFunctions() {}

    @SqlFunction(
            names = "JSON_VALUE",
            description = "The string, number or boolean at a path, as text; else NULL.",
            example = "JSON_VALUE('{\"items\": [{\"price\": 1.50}]}', '$.items[0].price') => 1.50")
    public static @Nullable String value(Text json, JsonPath path) {
        try (JsonParser parser = open(json)) {
            JsonToken found = follow(parser, path);
            return found != null && found.isScalarValue() && found != JsonToken.VALUE_NULL ? parser.getText() : null;
        } catch (IOException notJson) {
            return null;
        }
    }

    @SqlFunction(
            names = "JSON_QUERY",
            description = "The object or array at a path, as it is written; else NULL.",
            example = "JSON_QUERY('{\"a\": {\"b\": [1, 2]}}', '$.a.b') => [1, 2]")
    public static void query(Text result, Text json, JsonPath path) {
        result.setNull();
        try (JsonParser parser = open(json)) {
            JsonToken found = follow(parser, path);
            if (found != null && found.isStructStart()) {
                int from = (int) parser.currentLocation().getByteOffset() - 1;
                int to = (int) parser.skipChildren().currentLocation().getByteOffset();
                result.view(json.bytes, json.start + from, json.start + to);
            }
        } catch (IOException notJson) {
            result.setNull();
        }
    }

    @SqlFunction(
            names = "JSON_EXISTS",
            description = "Whether there is anything at a path, even null.",
            example = "JSON_EXISTS('{\"a\": null}', '$.a') => TRUE")
    public static boolean exists(Text json, JsonPath path) {
        try (JsonParser parser = open(json)) {
            return follow(parser, path) != null;
        } catch (IOException notJson) {
            return false;
        }
    }

    @SqlFunction(
            names = "JSON_QUOTE",
            description = "The text as a JSON string.",
            example = "JSON_QUOTE('say \"hi\"') => \"say \\\"hi\\\"\"")
    public static void quote(Text result, String text) {
        byte[] quoted = Json.write(text);
        result.view(quoted, 0, quoted.length);
    }

    private static JsonParser open(Text json) throws IOException {
        return JSON.createParser(json.bytes, json.start, json.length());
    }

    /** Moves to the value at the path, and gives its first token, or null if there is none. */
    private static @Nullable JsonToken follow(JsonParser parser, JsonPath path) throws IOException {
        parser.nextToken();
        for (JsonPath.Step step : path.steps()) {
            String member = step.member();
            if (!(member == null ? toElement(parser, step.index()) : toMember(parser, member))) {
                return null;
            }
        }
        return parser.currentToken();
    }

    private static boolean toMember(JsonParser parser, String member) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            return false;
        }
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            if (name.equals(member)) {
                return true;
            }
            parser.skipChildren();
        }
        return false;
    }

    private static boolean toElement(JsonParser parser, int index) throws IOException {
        if (!parser.isExpectedStartArrayToken()) {
            return false;
        }
        for (int place = 0; parser.nextToken() != JsonToken.END_ARRAY; place++) {
            if (place == index) {
                return true;
            }
            parser.skipChildren();
        }
        return false;
    }
}
