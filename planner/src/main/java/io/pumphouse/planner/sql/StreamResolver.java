package io.pumphouse.planner.sql;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the streams that a statement names. What it throws passes through the compiler. */
public interface StreamResolver {
    Resolution resolve(StreamName name);

    sealed interface Resolution {}

    /** A stream, or one whose mode is Table. */
    record Found(QualifiedName name, List<Column> columns, RowtimePlan rowtime, boolean table) implements Resolution {
        /** The column that always equals ROWTIME, if it has one. */
        public @Nullable String rowtimeColumn() {
            return rowtime.column();
        }
    }

    /** The message becomes that of a {@link SqlException} at the position of the name. */
    record Refused(String message) implements Resolution {}
}
