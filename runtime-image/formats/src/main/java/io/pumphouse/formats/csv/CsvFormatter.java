package io.pumphouse.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.formats.json.ValueWriter;
import io.pumphouse.formats.text.BadRecords;
import io.pumphouse.formats.text.ByteSearch;
import io.pumphouse.formats.text.OutputColumns;
import io.pumphouse.formats.text.ScalarColumn;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.formats.text.TextOptions;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as cells, straight as UTF-8, and quotes only those that need it. NULL is an empty cell with no quotes. */
final class CsvFormatter implements Formatter {
    private static final String NUMBER_AND_TIME_CHARACTERS = "0123456789+-.: TZEtruefals";

    private final OutputColumns output;
    private final Dialect dialect;
    private final Scalars scalars;
    private final ScalarColumn[] columns;
    private final byte[] separator;
    private final boolean writesHeader;
    private final boolean guards;
    private final @Nullable ValueWriter[] nested;

    /** For each column, whether its cells never need quotes or a guard. */
    private final boolean[] harmless;

    /** By unsigned byte, whether it would end a cell or a row. */
    private final boolean[] punctuation = new boolean[256];

    /** The same, with what a spreadsheet or a reader that guesses the separator might split at. */
    private final boolean[] worthQuoting = new boolean[256];

    CsvFormatter(List<Field> fields, Options options) {
        output = new OutputColumns(fields, options);
        dialect = Dialect.of(options);
        scalars = new Scalars(options);
        separator = dialect.rowSeparator().getBytes(UTF_8);
        writesHeader = options.flag(CsvFormat.WRITE_HEADER);
        guards = options.flag(CsvFormat.ESCAPE_FORMULAS);
        String ending = dialect.separator() + dialect.rowSeparator() + "\r\n";
        mark(punctuation, ending);
        mark(
                worthQuoting,
                ending + ",;\t" + (dialect.quote() == Dialect.NO_QUOTE ? "" : String.valueOf(dialect.quote())));
        boolean plainNumbers =
                !scalars.hasDecimalComma() && NUMBER_AND_TIME_CHARACTERS.chars().noneMatch(c -> worthQuoting[c]);
        nested = new ValueWriter[output.columns().size()];
        columns = new ScalarColumn[nested.length];
        harmless = new boolean[nested.length];
        for (int column = 0; column < nested.length; column++) {
            SqlType type = output.columns().get(column).type();
            TypeKind kind = type.kind();
            columns[column] = new ScalarColumn(type, scalars);
            nested[column] = kind.isNested() ? new ValueWriter(type, scalars) : null;
            harmless[column] = plainNumbers
                    && !scalars.hasPattern(type)
                    && !kind.isNested()
                    && !kind.isText()
                    && !kind.isBinary()
                    && !kind.isFloating();
        }
    }

    @Override
    public void begin(ByteOutput out) {
        if (!writesHeader) {
            return;
        }
        for (int column = 0; column < nested.length; column++) {
            int start = startCell(column, out);
            out.write(output.columns().get(column).name().getBytes(UTF_8));
            try {
                protect(start, guards, out);
            } catch (BadValueException e) {
                throw TextOptions.refusal("in the header, " + e.getMessage());
            }
        }
        out.write(separator);
    }

    @Override
    public void format(Batch batch, int row, ByteOutput out) {
        int start = out.size();
        for (int column = 0; column < nested.length; column++) {
            try {
                writeCell(column, output.vector(column, batch, row), row, out);
            } catch (BadValueException e) {
                out.resize(start);
                throw BadRecords.inColumn(output.columns().get(column).name(), e);
            }
        }
    }

    @Override
    public byte[] separator() {
        return separator;
    }

    private int startCell(int column, ByteOutput out) {
        if (column > 0) {
            out.write(dialect.separator());
        }
        return out.size();
    }

    private void writeCell(int column, Vector vector, int row, ByteOutput out) {
        int start = startCell(column, out);
        if (vector.nulls[row]) {
            return;
        }
        ValueWriter json = nested[column];
        if (json == null) {
            writeScalar(column, vector, row, out);
        } else {
            json.write(vector, row, out);
        }
        if (!harmless[column]) {
            protect(start, guards && !Scalars.isNumeric(vector.type.kind()), out);
        }
    }

    private void writeScalar(int column, Vector vector, int row, ByteOutput out) {
        if (scalars.hasDecimalComma()) {
            scalars.writeLocal(vector, row, out);
        } else {
            columns[column].write(vector, row, out);
        }
    }

    /** Guards and quotes the cell that was just written, if it needs that. */
    private void protect(int start, boolean mayGuard, ByteOutput out) {
        byte[] text = out.array();
        int end = out.size();
        boolean guard = mayGuard && Formulas.needsGuard(text, start, end);
        if (guard
                || start == end
                || text[start] == ' '
                || text[end - 1] == ' '
                || ByteSearch.isByteOrderMark(text, start, end)
                || holds(worthQuoting, text, start, end)) {
            rewrite(start, guard, out);
        }
    }

    private void rewrite(int start, boolean guard, ByteOutput out) {
        byte[] cell = new byte[out.size() - start + (guard ? 1 : 0)];
        System.arraycopy(out.array(), start, cell, guard ? 1 : 0, out.size() - start);
        if (guard) {
            cell[0] = Formulas.GUARD;
        }
        out.resize(start);
        if (dialect.quote() == Dialect.NO_QUOTE) {
            if (holds(punctuation, cell, 0, cell.length)) {
                throw new BadValueException(
                        "the text holds a separator or a line end, and quoting is off; set QUOTE_CHARACTER");
            }
            out.write(cell);
            return;
        }
        out.write(dialect.quote());
        for (byte next : cell) {
            if (next == dialect.quote()) {
                out.write(next);
            }
            out.write(next);
        }
        out.write(dialect.quote());
    }

    private static boolean holds(boolean[] wanted, byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (wanted[text[at] & 0xFF]) {
                return true;
            }
        }
        return false;
    }

    private static void mark(boolean[] table, String characters) {
        for (byte next : characters.getBytes(UTF_8)) {
            table[next & 0xFF] = true;
        }
    }
}
