package io.pumphouse.local.tap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.Json;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.ValueText;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells values as JSON. Secrets are hidden in each scalar before it is escaped, which would disguise them. */
record JsonValues(SecretMask mask) {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    String of(Vector vector, int row) {
        if (vector.nulls[row]) {
            return "null";
        }
        if (vector instanceof RowVector rows) {
            return IntStream.range(0, rows.fields.length)
                    .mapToObj(
                            field -> quoted(rows.type.children().get(field).name()) + ":" + of(rows.fields[field], row))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (vector instanceof ListVector list) {
            IntStream entries = IntStream.range(list.starts[row], list.starts[row] + list.lengths[row]);
            return list.type.kind() == TypeKind.MAP
                    ? entries.mapToObj(
                                    entry -> quoted(text(list.children[0], entry)) + ":" + of(list.children[1], entry))
                            .collect(Collectors.joining(",", "{", "}"))
                    : entries.mapToObj(entry -> of(list.children[0], entry)).collect(Collectors.joining(",", "[", "]"));
        }
        String text = text(vector, row);
        boolean bare = vector.type.kind() == TypeKind.BOOLEAN
                ? !text.contains(SecretMask.HIDDEN)
                : !(vector instanceof BytesVector) && NUMBER.matcher(text).matches();
        return bare ? text : quoted(text);
    }

    private String text(Vector vector, int row) {
        if (vector.type.kind().isBinary() && !vector.nulls[row]) {
            String asText = ((BytesVector) vector).text(row);
            if (!mask.apply(asText).equals(asText)) {
                return SecretMask.HIDDEN;
            }
        }
        return mask.apply(ValueText.display(vector, row));
    }

    private static String quoted(String text) {
        return new String(Json.write(text), UTF_8);
    }
}
