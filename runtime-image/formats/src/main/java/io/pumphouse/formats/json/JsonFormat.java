package io.pumphouse.formats.json;

import io.pumphouse.formats.text.DecodingParser;
import io.pumphouse.formats.text.EncodingFormatter;
import io.pumphouse.formats.text.TextOptions;
import io.pumphouse.model.catalog.FormatSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Format;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.Parser;
import java.util.List;

/** JSON objects, one a row. */
public final class JsonFormat implements Format {
    static final OptionSpec ROW_PATH = OptionSpec.choice(
                    "ROW_PATH",
                    List.of("$", "$[*]"),
                    "Where the rows are. Both values mean each top-level object, or each object of a top-level array.")
            .byDefault("$")
            .onlyFor(Direction.SOURCE);
    static final OptionSpec COLUMN_PATH = OptionSpec.of(
                    "*_PATH",
                    OptionType.JSON_PATH,
                    "Where the named column's value is, such as $.customer.id. By default it is the field of that name.")
            .onlyFor(Direction.SOURCE);

    @Override
    public FormatSpec spec() {
        return new FormatSpec(
                "JSON",
                "JSON objects: one a line, pretty-printed, or in an array.",
                List.of(Direction.SOURCE, Direction.SINK),
                ".json",
                TextOptions.after(ROW_PATH, COLUMN_PATH));
    }

    @Override
    public Parser parser(List<Field> fields, Options options) {
        return new DecodingParser(new JsonRowParser(fields, options), options);
    }

    @Override
    public Formatter formatter(List<Field> fields, Options options) {
        return EncodingFormatter.around(new JsonFormatter(fields, options), options);
    }
}
