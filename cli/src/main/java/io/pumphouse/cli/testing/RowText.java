package io.pumphouse.cli.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.Json;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells values as a test file would. Two values of one type are equal just when they are spelled alike. */
final class RowText {
    /** The last digits of a sum or a mean depend on the order in which it was worked out. */
    private static final MathContext FLOATING_DIGITS = new MathContext(12);

    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[\\p{L}\\d_/][\\p{L}\\d_./@ -]*(?<! )");

    private RowText() {}

    static String of(List<Column> columns, List<Vector> values, int row) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> quoted(columns.get(i).name()) + ": " + of(values.get(i), row))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String of(Vector vector, int row) {
        if (vector.nulls[row]) {
            return "null";
        }
        if (vector instanceof RowVector rows) {
            return of(vector.type.children(), List.of(rows.fields), row);
        }
        if (vector instanceof ListVector list) {
            IntStream entries = IntStream.range(list.starts[row], list.starts[row] + list.lengths[row]);
            return list.type.kind() == TypeKind.MAP
                    ? entries.mapToObj(entry -> of(list.children[0], entry) + ": " + of(list.children[1], entry))
                            .sorted()
                            .collect(Collectors.joining(", ", "{", "}"))
                    : entries.mapToObj(entry -> of(list.children[0], entry))
                            .collect(Collectors.joining(", ", "[", "]"));
        }
        if (vector instanceof DoubleVector doubles && Double.isFinite(doubles.values[row])) {
            BigDecimal rounded = new BigDecimal(ValueText.display(vector, row))
                    .round(FLOATING_DIGITS)
                    .stripTrailingZeros();
            return Math.abs(rounded.scale()) > 20 ? rounded.toString() : rounded.toPlainString();
        }
        String text = ValueText.display(vector, row);
        return vector.type.kind().isText() ? quoted(text) : text;
    }

    private static String quoted(String text) {
        return PLAIN.matcher(text).matches() ? text : new String(Json.write(text), UTF_8);
    }
}
