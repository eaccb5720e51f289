package io.pumphouse.planner.sql;

import io.pumphouse.model.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;
import io.pumphouse.model.QualifiedName;

/** Finds the streams that a statement names. What it throws passes through the compiler. */
public interface StreamResolver {
    Resolution resolve(StreamName name);

    sealed interface Resolution {}

    /** @param rowtimeColumn the column that is always equal to ROWTIME, if there is one */
    record Found(QualifiedName name, List<Column> columns, @Nullable String rowtimeColumn) implements Resolution {}

    /** @param message becomes that of a {@link SqlException} at the name's position */
    record Refused(String message) implements Resolution {}
}
