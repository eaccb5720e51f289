package io.pumphouse.formats.columnar.orc;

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

/** ORC files. */
public final class OrcFormat implements SelfDescribing, Heavy {
    static final String NAME = "ORC";

    static final OptionSpec VERSION =
            sink(OptionSpec.choice("orc.version", List.of("V_0_11", "V_0_12"), "The version of the file format.")
                    .byDefault("V_0_12"));
    public static final OptionSpec COMPRESS = sink(OptionSpec.choice(
                    "orc.compress",
                    List.of("NONE", "ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD"),
                    "The compression inside the file.")
            .byDefault("ZLIB"));
    static final OptionSpec COMPRESS_SIZE =
            size("orc.compress.size", "256k", "How much is compressed at a time; from 1k to 4m.");
    static final OptionSpec STRIPE_SIZE = size(
            "orc.stripe.size",
            "64m",
            "The size of a stripe, which is held in memory. Less is used when the heap is small.");
    static final OptionSpec BLOCK_SIZE =
            size("orc.block.size", "256m", "The HDFS block size that stripes are padded to.");
    static final OptionSpec BLOCK_PADDING = sink(OptionSpec.of(
                    "orc.block.padding", OptionType.BOOLEAN, "Pads the file so that no stripe crosses an HDFS block.")
            .byDefault("true"));
    static final OptionSpec BATCH_SIZE = sink(OptionSpec.of(
                    "orc.batch.size",
                    OptionType.INTEGER,
                    "How many rows are encoded at a time. Over 1024 counts as 1024.")
            .byDefault("1024"));
    static final OptionSpec ROW_INDEX_STRIDE = sink(OptionSpec.of(
                    "orc.row.index.stride",
                    OptionType.INTEGER,
                    "Rows between entries of the index: at least 1000, or 0 for no index.")
            .byDefault("10000"));
    static final OptionSpec BLOOM_FILTER_COLUMNS = sink(OptionSpec.of(
            "orc.bloom.filter.columns", OptionType.TEXT, "The columns that get a Bloom filter, with commas between."));
    static final OptionSpec BLOOM_FILTER_FPP = sink(OptionSpec.of(
                    "orc.bloom.filter.fpp",
                    OptionType.TEXT,
                    "A Bloom filter's rate of false positives, between 0 and 1.")
            .byDefault("0.01"));
    static final OptionSpec DIRECT_ENCODING_COLUMNS = sink(OptionSpec.of(
            "orc.direct.encoding.columns",
            OptionType.TEXT,
            "The columns that get no dictionary, with commas between."));

    private static OptionSpec sink(OptionSpec option) {
        return option.onlyFor(Direction.SINK);
    }

    private static OptionSpec size(String name, String byDefault, String description) {
        return sink(OptionSpec.of(name, OptionType.SIZE, description).byDefault(byDefault));
    }

    @Override
    public FormatSpec spec() {
        return new FormatSpec(
                NAME,
                "Apache ORC files.",
                List.of(Direction.SOURCE, Direction.SINK),
                ".orc",
                List.of(
                        VERSION,
                        COMPRESS,
                        COMPRESS_SIZE,
                        STRIPE_SIZE,
                        BLOCK_SIZE,
                        BLOCK_PADDING,
                        BATCH_SIZE,
                        ROW_INDEX_STRIDE,
                        BLOOM_FILTER_COLUMNS,
                        BLOOM_FILTER_FPP,
                        DIRECT_ENCODING_COLUMNS,
                        TypedOptions.TIMESTAMP_FORMAT,
                        TypedOptions.DATE_FORMAT,
                        TypedOptions.DECIMAL_SEPARATOR,
                        TextOptions.FORMATTER_INCLUDE_ROWTIME),
                ColumnarParser.CARRIERS);
    }

    @Override
    public Parser parser(List<Field> fields, Options options) {
        return new ColumnarParser(NAME, OrcInput::new, fields, options);
    }

    @Override
    public List<Column> columns(SeekableByteChannel file) throws IOException {
        return ColumnarParser.columns(NAME, OrcInput::new, file);
    }

    @Override
    public Formatter formatter(List<Field> fields, Options options) {
        return new OrcFormatter(fields, options);
    }
}
