package io.pumphouse.formats.columnar;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.formats.json.ValueWriter;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.formats.typed.TypedValues;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.FileParser;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.batch.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Walks through one file. A record that does not fit is a dead letter, and so is what is left of a damaged block. */
final class ColumnarRecords implements FileParser.Records {
    private static final int MAX_RECORDS_AT_ONCE = 2048;
    private static final int ENOUGH_BYTES = 512 << 10;
    private static final byte[] NO_BYTES = {};

    /** A column that is declared as text and is nested in the file, which it takes as JSON. */
    private record AsText(int index, Vector nested, ValueWriter writer) {}

    private final String format;
    private final ColumnarFile.Opener opener;
    private final FileBytes bytes;
    private final TypedValues values;
    private final List<Field> selected = new ArrayList<>();
    private final List<AsText> asText = new ArrayList<>();
    private final ByteOutput text = new ByteOutput();
    private final Verbatim verbatim;
    private final long[] blockEnds;
    private final long total;
    private final long recordSize;
    private ColumnarFile file;
    private long next;

    ColumnarRecords(
            String format, ColumnarFile.Opener opener, FileBytes bytes, List<Field> fields, Options options, long skip)
            throws IOException {
        this.format = format;
        this.opener = opener;
        this.bytes = bytes;
        values = new TypedValues(options);
        List<Column> found;
        try {
            file = opener.open(bytes, values);
            found = file.columns();
            fields.stream().filter(Field::used).forEach(field -> select(field, found));
            file.select(selected);
            blockEnds = file.blockEnds();
            recordSize = Math.min(ENOUGH_BYTES, Math.max(file.recordSize(), (long) Long.BYTES * (selected.size() + 1)));
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw new BadValueException("not a whole " + format + " file: " + damage(e));
        }
        if (!fields.isEmpty()
                && fields.stream()
                        .allMatch(field -> Column.indexOf(found, field.column().name()) < 0)) {
            file.close();
            throw new BadValueException("the file has none of the stream's columns; declare some of "
                    + found.stream().map(Column::name).limit(50).collect(Collectors.joining(", ")));
        }
        verbatim = new Verbatim(opener, bytes, found, fields);
        total = blockEnds.length == 0 ? 0 : blockEnds[blockEnds.length - 1];
        next = Math.min(skip, total);
    }

    private void select(Field field, List<Column> found) {
        Column declared = field.column();
        int place = Column.indexOf(found, declared.name());
        if (place >= 0
                && declared.type().kind().isText()
                && found.get(place).type().kind().isNested()) {
            SqlType type = found.get(place).type();
            asText.add(new AsText(field.index(), Vector.of(type), new ValueWriter(type, new Scalars(Options.NONE))));
            selected.add(new Field(field.index(), new Column(declared.name(), type, declared.nullable()), true));
        } else {
            selected.add(field);
        }
    }

    @Override
    public boolean read(RowBuffer rows) throws IOException {
        Vector[] targets = rows.columns.clone();
        asText.forEach(column -> targets[column.index()] = column.nested());
        for (long end = Math.min(total, next + Math.min(MAX_RECORDS_AT_ONCE, ENOUGH_BYTES / recordSize));
                next < end; ) {
            rows.at(next + 1);
            try {
                readRecord(rows, targets);
                next++;
            } catch (IOException | RuntimeException e) {
                dropBlock(damage(e), rows);
            }
        }
        return next < total;
    }

    private void readRecord(RowBuffer rows, Vector[] targets) throws IOException {
        int row = rows.begin();
        try {
            if (asText.isEmpty()) {
                file.read(next, targets, row);
            } else {
                readWithText(rows.columns, targets, row);
            }
            rows.acceptValues(recordSize);
        } catch (BadValueException e) {
            verbatim.reject(next, e.getMessage(), rows);
        }
    }

    private void readWithText(Vector[] columns, Vector[] targets, int row) throws IOException {
        for (AsText column : asText) {
            column.nested().reserve(row + 1);
            column.nested().reset();
        }
        file.read(next, targets, row);
        for (AsText column : asText) {
            if (column.nested().nulls[row]) {
                columns[column.index()].setNull(row);
            } else {
                text.resize(0);
                column.writer().write(column.nested(), row, text);
                values.text(columns[column.index()], row, text.toByteArray(), 0, text.size());
            }
        }
    }

    private void dropBlock(String damage, RowBuffer rows) throws IOException {
        long first = next;
        next = Arrays.stream(blockEnds).filter(end -> end > first).findFirst().orElse(total);
        rows.rejectPart(
                NO_BYTES,
                0,
                0,
                "records " + (first + 1) + " to " + next + " are in a damaged part of the " + format
                        + " file, and were not read: " + damage);
        close();
        file = opener.open(bytes, values);
        file.select(selected);
    }

    /** Says what is wrong with the file, or throws if the fault lies elsewhere. */
    private String damage(Throwable failure) throws IOException {
        bytes.throwOutage();
        if (failure instanceof TroubleException trouble) {
            throw trouble;
        }
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }

    List<Column> columns() {
        return file.columns();
    }

    @Override
    public long count() {
        return next;
    }

    @Override
    public void close() throws IOException {
        file.close();
        verbatim.close();
    }
}
