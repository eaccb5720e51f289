package io.pumphouse.cli.discover;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.value.ValueText;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the fields and values of JSON. The format's own parser cuts the records. */
final class JsonColumns {
    private static final List<Column> RECORD = List.of(Column.nullable("record", SqlType.VARCHAR));

    private static final JsonFactory AS_THE_FORMAT_READS = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private JsonColumns() {}

    /** By the name that each column is to have. */
    static Map<String, Shape> find(Sample sample, Probe probe, Draft draft) {
        Shape records = new Shape();
        Map<String, String> options = new HashMap<>(draft.options);
        options.put("record_PATH", "$");

        long[] count = {0};
        sample.parse(probe.parser("JSON", options, Field.all(RECORD)), RECORD, (split, rows) -> {
            for (int row = 0; row < rows.size(); row++) {
                try (JsonParser json = AS_THE_FORMAT_READS.createParser(ValueText.display(rows.columns[0], row))) {
                    if (json.nextToken() == JsonToken.START_OBJECT) {
                        records.add(json, 0);
                        count[0]++;
                    }
                } catch (IOException noObject) {
                    // The trial that follows counts it among the records that cannot be read.
                }
            }
        });
        if (records.tooManyFields) {
            draft.notes.add("There are more fields than a stream can have, so only the first are here.");
        }
        Map<String, Shape> columns = new LinkedHashMap<>();
        records.fields.forEach((field, shape) -> {
            name(field, columns.size(), records.fields.keySet(), probe, draft)
                    .ifPresent(name -> columns.put(name, shape));
            if (count[0] == 1 && ColumnNames.isPlain(field) && shape.elements != null && shape.elements.hasObjects) {
                draft.notes.add(
                        "For a row from each element of " + field + ", pass --option 'ROW_PATH=$." + field + "'.");
            }
        });
        return columns;
    }

    private static Optional<String> name(String field, int place, Set<String> fields, Probe probe, Draft draft) {
        if (!ColumnNames.isLegal(field)) {
            draft.notes.add("A field whose name is blank, very long or unprintable is left out.");
            return Optional.empty();
        }
        if (!probe.isTaken(field)) {
            return Optional.of(field);
        }
        String name = ColumnNames.substitute(field, place, fields);
        draft.options.put(name + "_PATH", "$['" + field + "']");
        return Optional.of(name);
    }
}
