package io.pumphouse.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.pumphouse.formats.text.ByteSearch;
import io.pumphouse.formats.text.ScalarColumn;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import java.util.stream.IntStream;

/** Writes the values of one SQL type as JSON. */
public final class ValueWriter {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final ScalarColumn scalars;
    private final boolean bare;
    private final boolean mayNeedEscapes;
    private final ValueWriter[] children;

    /** For a ROW, what precedes each field: a comma after the first, the name and a colon. */
    private final byte[][] names;

    public ValueWriter(SqlType type, Scalars scalars) {
        this.scalars = new ScalarColumn(type, scalars);
        bare = type.kind() == TypeKind.BOOLEAN || scalars.writesNumber(type);
        mayNeedEscapes = type.kind().isText() || scalars.hasPattern(type);
        children = type.children().stream()
                .map(child -> new ValueWriter(child.type(), scalars))
                .toArray(ValueWriter[]::new);
        names = IntStream.range(0, children.length)
                .mapToObj(i -> (i == 0 ? "\"" : ",\"")
                        + new String(JsonStringEncoder.getInstance()
                                .quoteAsString(type.children().get(i).name())) + "\":")
                .map(name -> name.getBytes(UTF_8))
                .toArray(byte[][]::new);
    }

    public void write(Vector vector, int row, ByteOutput out) {
        if (vector.nulls[row]) {
            out.write(NULL);
        } else if (children.length > 0) {
            writeStructure(vector, row, out);
        } else if (bare && !(vector instanceof DoubleVector doubles && !Double.isFinite(doubles.values[row]))) {
            scalars.write(vector, row, out);
        } else {
            writeString(vector, row, out);
        }
    }

    /** Writes one field of a ROW, with its name. */
    void writeField(int field, Vector vector, int row, ByteOutput out) {
        out.write(names[field]);
        children[field].write(vector, row, out);
    }

    private void writeString(Vector vector, int row, ByteOutput out) {
        out.write('"');
        int start = out.size();
        scalars.write(vector, row, out);
        int special = mayNeedEscapes ? ByteSearch.firstToEscape(out.array(), start, out.size()) : out.size();
        if (special < out.size()) {
            escapeFrom(special, out);
        }
        out.write('"');
    }

    private static void escapeFrom(int start, ByteOutput out) {
        String rest = new String(out.array(), start, out.size() - start, UTF_8);
        out.resize(start);
        out.write(JsonStringEncoder.getInstance().quoteAsUTF8(rest));
    }

    private void writeStructure(Vector vector, int row, ByteOutput out) {
        boolean array = vector.type.kind() == TypeKind.ARRAY;
        out.write(array ? '[' : '{');
        if (vector instanceof RowVector rows) {
            for (int field = 0; field < children.length; field++) {
                writeField(field, rows.fields[field], row, out);
            }
        } else {
            writeEntries((ListVector) vector, row, out);
        }
        out.write(array ? ']' : '}');
    }

    private void writeEntries(ListVector list, int row, ByteOutput out) {
        int values = children.length - 1;
        for (int entry = list.starts[row]; entry < list.starts[row] + list.lengths[row]; entry++) {
            if (entry > list.starts[row]) {
                out.write(',');
            }
            if (list.type.kind() == TypeKind.MAP) {
                Vector keys = list.children[0];
                if (keys.nulls[entry] || keys.type.kind().isNested()) {
                    throw new BadValueException("a JSON name cannot hold a MAP key that is NULL or nested");
                }
                children[0].writeString(keys, entry, out);
                out.write(':');
            }
            children[values].write(list.children[values], entry, out);
        }
    }
}
