package io.pumphouse.spi;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.type.Column;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a source is opened with.
 *
 * @param columns all of the stream's; the source fills those that match its metadata columns
 * @param parsers gives a new parser of the other columns
 * @param start overrides the connector's own start options
 * @param bounded what the source holds now is all there is: each split finishes at its present end
 */
public record SourceContext(
        MemberId reader,
        Options options,
        List<Column> columns,
        Supplier<Parser> parsers,
        @Nullable StartPosition start,
        boolean bounded,
        Sandbox sandbox) {}
