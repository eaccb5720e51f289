package io.pumphouse.planner.sql;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the streams that a statement names. What it throws passes through the compiler. */
public interface StreamResolver {
    Resolution resolve(StreamName name);

    sealed interface Resolution {}

    /** A stream, with the column that always equals ROWTIME if it has one. */
    record Found(
            QualifiedName name,
            List<Column> columns,
            @Nullable String rowtimeColumn) implements Resolution {}

    /** The message becomes that of a {@link SqlException} at the position of the name. */
    record Refused(String message) implements Resolution {}
}
