package io.pumphouse.spi;

import io.pumphouse.model.catalog.FormatSpec;
import io.pumphouse.model.option.Options;
import java.util.List;

/** Turns bytes into rows and back, over any transport. Creating one and calling {@link #spec} loads no library. */
public interface Format {
    FormatSpec spec();

    Parser parser(List<Field> fields, Options options);

    Formatter formatter(List<Field> fields, Options options);
}
