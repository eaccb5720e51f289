package io.pumphouse.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.pumphouse.model.Json;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.ValueText;

/** Reads the values of a script's rows. Nested ones are JSON. */
final class Cells {
    private Cells() {}

    static void parse(Vector vector, int row, String text) {
        if (vector.type.kind().isNested()) {
            set(vector, row, Json.read(text.getBytes(UTF_8), JsonNode.class));
        } else {
            ValueText.parse(vector, row, text);
        }
    }

    private static void set(Vector vector, int row, JsonNode value) {
        if (value == null || value.isNull()) {
            vector.setNull(row);
        } else if (vector instanceof RowVector record) {
            record.nulls[row] = false;
            for (int i = 0; i < record.fields.length; i++) {
                set(
                        record.fields[i],
                        row,
                        value.get(record.type.children().get(i).name()));
            }
        } else if (vector instanceof ListVector list) {
            list.begin(row);
            if (value.isArray()) {
                value.forEach(element -> set(list.children[0], list.addEntry(row), element));
            }
            value.properties().forEach(pair -> {
                int entry = list.addEntry(row);
                ValueText.parse(list.children[0], entry, pair.getKey());
                set(list.children[1], entry, pair.getValue());
            });
        } else {
            ValueText.parse(vector, row, value.asText());
        }
    }
}
