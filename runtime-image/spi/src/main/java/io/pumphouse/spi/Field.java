package io.pumphouse.spi;

import io.pumphouse.model.type.Column;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A column of the payload, which is every column that is not the connector's own.
 *
 * @param index its place in the batch
 * @param used false when no query reads it: a parser then leaves its vector alone
 */
public record Field(int index, Column column, boolean used) {
    public static List<Field> all(List<Column> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new Field(i, columns.get(i), true))
                .toList();
    }
}
