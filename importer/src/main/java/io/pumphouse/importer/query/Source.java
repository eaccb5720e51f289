package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.ColumnList;
import io.pumphouse.importer.ddl.Definition;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing after FROM.
 *
 * @param alias the stored name that qualifies its columns; empty if it has none
 * @param qualifier that name as SQL, with its dot
 * @param used the names of the fields that the query reads
 */
record Source(
        String alias, String qualifier, List<Field> fields, Definition.@Nullable Relation stream, Set<String> used) {
    /** Kinesis gave this column to every input, and left it out of {@code *}. */
    static final String ARRIVAL = "APPROXIMATE_ARRIVAL_TIME";

    /** The visible column that SpringQL took as the row's time. */
    Optional<String> rowtimeColumn() {
        return Optional.ofNullable(stream)
                .flatMap(relation -> relation.columns().rowtime())
                .map(ColumnList.Entry::name);
    }

    boolean hidesFromStar(Field field) {
        return field.name().equals(ARRIVAL)
                && stream != null
                && stream.header().key().name().matches(".*_\\d{3}");
    }
}
