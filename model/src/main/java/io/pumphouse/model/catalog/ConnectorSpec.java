package io.pumphouse.model.catalog;

import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import java.util.List;

/**
 * What a connector declares.
 *
 * @param type lower case, as in a ForeignServer's {@code spec.type}
 * @param formatted it carries bytes, so a stream names a PARSER or a FORMATTER
 * @param replayable its source can be read twice, so each pump reads for itself
 */
public record ConnectorSpec(
        String type,
        List<String> aliases,
        String description,
        List<Direction> directions,
        boolean formatted,
        boolean replayable,
        List<OptionSpec> options,
        List<MetadataColumn> columns,
        List<PrebuiltServer> prebuilt) {}
