package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.Header;
import io.pumphouse.importer.ddl.Key;
import io.pumphouse.importer.ddl.Option;
import io.pumphouse.importer.script.Place;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pump in Pumphouse's SQL.
 *
 * @param origins for each line of the SQL, the line of the script that it came from
 * @param target null if it is not a stream
 * @param allowedDelay how long its SpringQL window waited for late rows; null if it has none
 */
public record ConvertedPump(
        Header header,
        boolean started,
        String sql,
        List<Place> origins,
        List<Option> variables,
        Set<Key> reads,
        @Nullable Key target,
        @Nullable Duration allowedDelay) {
    /** All that it reads or writes. */
    public List<Key> streams() {
        return Stream.concat(reads.stream(), Stream.ofNullable(target)).toList();
    }
}
