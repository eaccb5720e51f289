package io.pumphouse.formats.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import io.pumphouse.formats.text.ByteSearch;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * The cells of one record, as FastCSV splits it. One reader serves every record, and it is given each byte as one
 * character, so a cell's length tells where its UTF-8 lies in the input and nothing is decoded.
 */
final class Cells {
    static final int MAX_CELLS = 20_000;

    private final char quote;
    private final boolean hidesLineEnds;
    private final Iterator<Cells> records;

    private byte[] input = new byte[0];
    private int unread;
    private int end;
    private int cellStart;

    private int count;
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private boolean[] quoted = new boolean[16];

    /** For a quoted cell: its text if it had doubled quotes, or else the input. */
    private byte[][] quotedTexts = new byte[16][];

    Cells(Dialect dialect) {
        quote = dialect.quote();
        hidesLineEnds = !dialect.rowEnds().isAnyLineEnd();
        records = CsvReader.builder()
                .fieldSeparator(dialect.separator())
                .quoteCharacter(quote)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Integer.MAX_VALUE)
                .build(new Collector(), new Feed())
                .iterator();
    }

    /** Splits a record that {@link RowBounds} found to be well formed. */
    void split(byte[] bytes, int from, int to) {
        input = bytes;
        unread = from;
        cellStart = from;
        end = to;
        records.next();
    }

    /** How many cells the record has. Only the first {@link #MAX_CELLS} can be read. */
    int count() {
        return count;
    }

    byte[] bytes(int cell) {
        return quoted[cell] ? quotedTexts[cell] : input;
    }

    int start(int cell) {
        return starts[cell];
    }

    int end(int cell) {
        return ends[cell];
    }

    boolean isQuoted(int cell) {
        return quoted[cell];
    }

    boolean isBlank(int cell) {
        for (int at = starts[cell]; at < ends[cell] && !quoted[cell]; at++) {
            if (input[at] != ' ' && input[at] != '\t') {
                return false;
            }
        }
        return !quoted[cell];
    }

    /** How many cells there are up to the last one that is not blank. */
    int filled() {
        int filled = count;
        while (filled > 0 && filled <= MAX_CELLS && isBlank(filled - 1)) {
            filled--;
        }
        return filled;
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (int cell = 0; cell < Math.min(count, MAX_CELLS); cell++) {
            texts.add(new String(bytes(cell), starts[cell], ends[cell] - starts[cell], UTF_8));
        }
        return texts;
    }

    private void grow() {
        starts = Arrays.copyOf(starts, 2 * count);
        ends = Arrays.copyOf(ends, 2 * count);
        quoted = Arrays.copyOf(quoted, 2 * count);
        quotedTexts = Arrays.copyOf(quotedTexts, 2 * count);
    }

    private void addQuoted(char[] text, int offset, int length) {
        int start = cellStart + 1;
        quotedTexts[count] = input;
        starts[count] = start;
        cellStart += 2;
        if (ByteSearch.contains(input, start, start + length, quote)) {
            byte[] undoubled = new byte[length];
            for (int i = 0; i < length; i++) {
                undoubled[i] = (byte) text[offset + i];
                cellStart += text[offset + i] == quote ? 1 : 0;
            }
            quotedTexts[count] = undoubled;
            starts[count] = 0;
        }
    }

    private final class Collector extends CsvCallbackHandler<Cells> {
        @Override
        protected void beginRecord(long line) {
            count = 0;
        }

        @Override
        protected void addField(char[] text, int offset, int length, boolean inQuotes) {
            if (count < MAX_CELLS) {
                if (count == starts.length) {
                    grow();
                }
                starts[count] = cellStart;
                quoted[count] = inQuotes;
                if (inQuotes) {
                    addQuoted(text, offset, length);
                }
                ends[count] = starts[count] + length;
                cellStart += length + 1;
            }
            count++;
        }

        @Override
        protected Cells buildRecord() {
            return Cells.this;
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return count;
        }

        @Override
        protected void setComment(char[] text, int offset, int length) {}

        @Override
        protected void setEmpty() {}
    }

    /** The record, and a line feed that ends it. */
    private final class Feed extends Reader {
        /** Added to a line end that does not end the row. Narrowing to a byte takes it off again. */
        private static final int DISGUISE = 0x100;

        @Override
        public int read(char[] buffer, int offset, int room) {
            if (unread > end) {
                return -1;
            }
            int length = Math.min(room, end - unread);
            new String(input, unread, length, ISO_8859_1).getChars(0, length, buffer, offset);
            if (hidesLineEnds) {
                disguiseLineEnds(buffer, offset, offset + length);
            }
            if (length < room) {
                buffer[offset + length++] = '\n';
            }
            unread += length;
            return length;
        }

        private void disguiseLineEnds(char[] buffer, int from, int to) {
            for (int at = from; at < to; at++) {
                if (buffer[at] == '\n' || buffer[at] == '\r') {
                    buffer[at] = (char) (buffer[at] + DISGUISE);
                }
            }
        }

        @Override
        public void close() {}
    }
}
