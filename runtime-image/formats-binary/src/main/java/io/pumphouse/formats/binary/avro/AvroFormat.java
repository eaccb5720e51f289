package io.pumphouse.formats.binary.avro;

import io.pumphouse.formats.binary.record.BinaryOptions;
import io.pumphouse.model.catalog.FormatSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionTrait;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.SelfDescribing;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.stream.Stream;

/** Avro records, one a row. */
public final class AvroFormat implements SelfDescribing {
    static final OptionSpec SCHEMA = OptionSpec.of(
            "AVRO_SCHEMA",
            OptionType.TEXT,
            "The schema, as JSON. Where records bring their own, it adds its defaults and aliases. By default it is derived from the columns.");
    static final OptionSpec SCHEMA_LOCATION = OptionSpec.of(
                    "AVRO_SCHEMA_LOCATION", OptionType.PATH, "A file with the schema, used unless AVRO_SCHEMA is set.")
            .alias("AVRO_SCHEMA_FILE")
            .with(OptionTrait.ADMIN_ONLY);
    static final OptionSpec SCHEMA_HEADER = OptionSpec.of(
            "SCHEMA_HEADER",
            OptionType.BOOLEAN,
            "Whether the data starts with its schema, as a container file does. By default a parser finds out, and a formatter leaves it out only of messages that have a given schema or a registry.");
    static final OptionSpec CODEC = OptionSpec.choice(
                    "AVRO_CODEC",
                    List.of("NONE", "DEFLATE", "SNAPPY", "ZSTANDARD", "BZIP2", "XZ"),
                    "The compression inside container files.")
            .byDefault("DEFLATE")
            .onlyFor(Direction.SINK);

    @Override
    public FormatSpec spec() {
        return new FormatSpec(
                "AVRO",
                "Avro records: in container files, with a given schema, or with a Confluent-compatible registry.",
                List.of(Direction.SOURCE, Direction.SINK),
                ".avro",
                BinaryOptions.after(Stream.concat(
                                Stream.of(SCHEMA, SCHEMA_LOCATION, SCHEMA_HEADER, CODEC), RegistryOptions.ALL.stream())
                        .toList()));
    }

    @Override
    public Parser parser(List<Field> fields, Options options) {
        return new AvroParser(fields, options);
    }

    @Override
    public List<Column> columns(SeekableByteChannel file) throws IOException {
        return AvroColumns.of(file);
    }

    @Override
    public Formatter formatter(List<Field> fields, Options options) {
        return refusesHeader(options) ? new AvroFormatter(fields, options) : new ContainerFormatter(fields, options);
    }

    static boolean refusesHeader(Options options) {
        return options.isSet(SCHEMA_HEADER) && !options.flag(SCHEMA_HEADER);
    }

    static boolean demandsHeader(Options options) {
        return options.isSet(SCHEMA_HEADER) && options.flag(SCHEMA_HEADER);
    }
}
