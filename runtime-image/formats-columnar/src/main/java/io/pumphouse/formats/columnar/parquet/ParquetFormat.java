package io.pumphouse.formats.columnar.parquet;

import io.pumphouse.formats.columnar.ColumnarParser;
import io.pumphouse.formats.text.TextOptions;
import io.pumphouse.formats.typed.TypedOptions;
import io.pumphouse.model.catalog.FormatSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.Heavy;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.SelfDescribing;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;

/** Parquet files. */
public final class ParquetFormat implements SelfDescribing, Heavy {
    static final String NAME = "PARQUET";

    static final OptionSpec COMPRESSION = OptionSpec.choice(
                    "parquet.compression",
                    List.of("UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW"),
                    "The compression inside the file.")
            .byDefault("SNAPPY")
            .onlyFor(Direction.SINK);
    static final OptionSpec BLOCK_SIZE = OptionSpec.of(
                    "parquet.block.size",
                    OptionType.SIZE,
                    "The size of a row group, which is held in memory. Less is used when the heap is small.")
            .byDefault("64m")
            .onlyFor(Direction.SINK);

    @Override
    public FormatSpec spec() {
        return new FormatSpec(
                NAME,
                "Apache Parquet files.",
                List.of(Direction.SOURCE, Direction.SINK),
                ".parquet",
                List.of(
                        COMPRESSION,
                        BLOCK_SIZE,
                        TypedOptions.TIMESTAMP_FORMAT,
                        TypedOptions.DATE_FORMAT,
                        TypedOptions.DECIMAL_SEPARATOR,
                        TextOptions.FORMATTER_INCLUDE_ROWTIME),
                ColumnarParser.CARRIERS);
    }

    @Override
    public Parser parser(List<Field> fields, Options options) {
        return new ColumnarParser(NAME, ParquetInput::new, fields, options);
    }

    @Override
    public List<Column> columns(SeekableByteChannel file) throws IOException {
        return ColumnarParser.columns(NAME, ParquetInput::new, file);
    }

    @Override
    public Formatter formatter(List<Field> fields, Options options) {
        return new ParquetFormatter(fields, options);
    }
}
