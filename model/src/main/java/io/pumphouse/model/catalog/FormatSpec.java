package io.pumphouse.model.catalog;

import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import java.util.List;

/**
 * What a format declares.
 *
 * @param name upper case, as in {@code PARSER} and {@code FORMATTER}
 * @param fileSuffix such as {@code .csv}
 */
public record FormatSpec(
        String name, String description, List<Direction> directions, String fileSuffix, List<OptionSpec> options) {}
