package io.pumphouse.formats.columnar;

import io.pumphouse.formats.json.JsonFormat;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.FileParser;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;

/** Reads whole files. A record has no bytes of its own there, so a dead letter holds it as JSON. */
public final class ColumnarParser implements FileParser {
    /** The connectors that carry whole files. */
    public static final List<String> CARRIERS = List.of("file", "filevfs", "hdfs", "hive", "snowflake");

    private final String format;
    private final ColumnarFile.Opener opener;
    private final List<Field> fields;
    private final Options options;

    public ColumnarParser(String format, ColumnarFile.Opener opener, List<Field> fields, Options options) {
        this.format = format;
        this.opener = opener;
        this.fields = fields;
        this.options = options;
    }

    static TroubleException needsFiles(String format) {
        return TroubleException.misconfigured(
                format
                        + " needs whole files with no compression around them; use a server of files, or a format such as AVRO");
    }

    /** Those that a file declares. */
    public static List<Column> columns(String format, ColumnarFile.Opener opener, SeekableByteChannel file)
            throws IOException {
        try (ColumnarRecords records =
                new ColumnarRecords(format, opener, new FileBytes(file), List.of(), Options.NONE, 0)) {
            return records.columns();
        }
    }

    @Override
    public Records open(SeekableByteChannel file, long skip) throws IOException {
        return new ColumnarRecords(format, opener, new FileBytes(file), fields, options, skip);
    }

    @Override
    public void parseAgain(byte[] record, String context, RowBuffer rows) {
        new JsonFormat().parser(fields, options).parseAgain(record, context, rows);
    }

    @Override
    public void parseMessage(byte[] bytes, int from, int to, RowBuffer rows) {
        throw needsFiles(format);
    }

    @Override
    public int parseStream(byte[] bytes, int from, int to, boolean last, RowBuffer rows) {
        throw needsFiles(format);
    }

    @Override
    public String progress() {
        return "";
    }

    @Override
    public void resume(String progress) {}
}
