package io.pumphouse.formats.json;

import com.fasterxml.jackson.core.JsonToken;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.Excerpt;
import java.io.IOException;

/** Reads an ARRAY, MAP or ROW from JSON text, for a format that has no nesting of its own. */
public final class JsonText {
    private final ValueReader reader;
    private JsonTokens tokens = new JsonTokens();

    public JsonText(SqlType type, Scalars scalars) {
        reader = new ValueReader(type, scalars);
    }

    public void read(Vector vector, int row, byte[] text, int from, int to) {
        try {
            tokens = tokens.pointedAt(text, from, to);
            JsonToken first = tokens.nextToken();
            if (first == null || !first.isStructStart()) {
                throw new BadValueException(Excerpt.of(text, from, to) + " is not the JSON text of " + vector.type);
            }
            reader.read(tokens, first, vector, row);
            if (tokens.nextToken() != null) {
                throw new BadValueException("more text follows the JSON value");
            }
        } catch (IOException e) {
            throw new BadValueException(JsonTokens.explain(e));
        }
    }
}
