package io.pumphouse.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import io.pumphouse.formats.text.BadRecords;
import io.pumphouse.formats.text.ByteSearch;
import io.pumphouse.formats.text.ScalarColumn;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.Excerpt;
import io.pumphouse.spi.value.StringText;
import io.pumphouse.spi.value.ValueText;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the JSON value at the current token as one SQL type. */
final class ValueReader {
    private final ScalarColumn scalars;
    private final boolean text;
    private final boolean binary;
    private final @Nullable ObjectReader fields;
    private final @Nullable ValueReader entries;

    ValueReader(SqlType type, Scalars scalars) {
        this.scalars = new ScalarColumn(type, scalars);
        text = type.kind().isText();
        binary = type.kind().isBinary();
        fields = type.kind() == TypeKind.ROW ? ObjectReader.of(type.children(), scalars) : null;
        entries = type.kind() == TypeKind.ARRAY || type.kind() == TypeKind.MAP
                ? new ValueReader(type.child(type.children().size() - 1), scalars)
                : null;
    }

    void read(JsonTokens in, JsonToken token, Vector vector, int row) throws IOException {
        int start = in.valueStart();
        if (token == JsonToken.VALUE_STRING) {
            if (in.passPlainString()) {
                scalars.readLocal(vector, row, in.input(), start + 1, in.position() - 1, true);
            } else {
                readUnusualString(in, vector, row);
            }
        } else if (token == JsonToken.VALUE_NULL) {
            vector.setNull(row);
        } else if (token == JsonToken.START_OBJECT || token == JsonToken.START_ARRAY) {
            readStructure(in, token == JsonToken.START_OBJECT, vector, row);
        } else if (binary) {
            throw new BadValueException(Excerpt.of(in.input(), start, in.position()) + " is not a string of Base64");
        } else {
            scalars.read(vector, row, in.input(), start, in.position());
        }
    }

    private void readUnusualString(JsonTokens in, Vector vector, int row) throws IOException {
        int start = in.valueStart() + 1;
        if (in.passUnescapedString()) {
            scalars.readLocal(vector, row, in.input(), start, in.position() - 1, false);
            return;
        }
        in.passString();
        // Jackson lets some malformed UTF-8 through.
        if (!StringText.isUtf8(in.input(), start, in.position())) {
            throw new BadValueException("the string is not valid UTF-8");
        }
        readDecoded(in.passedString(), vector, row);
    }

    private void readDecoded(String decoded, Vector vector, int row) {
        byte[] utf8 = decoded.getBytes(UTF_8);
        // Encoding turns half of a surrogate pair into a question mark.
        if (ByteSearch.contains(utf8, 0, utf8.length, '?') && !new String(utf8, UTF_8).equals(decoded)) {
            throw new BadValueException("the string has an escape for half of a surrogate pair, which is no character");
        }
        scalars.readLocal(vector, row, utf8, 0, utf8.length, false);
    }

    private void readStructure(JsonTokens in, boolean object, Vector vector, int row) throws IOException {
        TypeKind kind = vector.type.kind();
        if (text) {
            int start = in.valueStart();
            in.skipChildren();
            scalars.read(vector, row, in.input(), start, in.position());
        } else if (object && fields != null) {
            vector.nulls[row] = false;
            fields.read(in, ((RowVector) vector).fields, row);
        } else if (object && entries != null && kind == TypeKind.MAP) {
            readMap(in, entries, (ListVector) vector, row);
        } else if (!object && entries != null && kind == TypeKind.ARRAY) {
            readArray(in, entries, (ListVector) vector, row);
        } else {
            throw new BadValueException((object ? "an object" : "an array") + " is not a value of " + vector.type
                    + "; declare " + (object ? "ROW or MAP" : "ARRAY") + ", or VARCHAR to keep it as text");
        }
    }

    private static void readArray(JsonTokens in, ValueReader elements, ListVector array, int row) throws IOException {
        array.begin(row);
        for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
            elements.readEntry(in, token, array, 0, array.addEntry(row));
        }
    }

    private static void readMap(JsonTokens in, ValueReader values, ListVector map, int row) throws IOException {
        map.begin(row);
        Set<String> keys = new HashSet<>();
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
            int entry = map.addEntry(row);
            values.readDecoded(key, map.children[0], entry);
            if (!keys.add(
                    map.type.child(0).kind() == TypeKind.VARCHAR ? key : ValueText.display(map.children[0], entry))) {
                throw new BadValueException("the key '" + key + "' occurs twice, and a MAP holds it once");
            }
            values.readEntry(in, in.nextToken(), map, 1, entry);
        }
    }

    private void readEntry(JsonTokens in, JsonToken token, ListVector list, int child, int entry) throws IOException {
        Column column = list.type.children().get(child);
        if (token == JsonToken.VALUE_NULL && !column.nullable()) {
            throw BadRecords.missing(column.name());
        }
        read(in, token, list.children[child], entry);
    }
}
