package io.pumphouse.model.plan;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.type.Column;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stream as one pump reads or writes it.
 *
 * @param foreign null for a native stream
 */
public record StreamPlan(
        QualifiedName name,
        List<Column> columns,
        RowtimePlan rowtime,
        @Nullable ForeignPlan foreign) {
    public boolean isNative() {
        return foreign == null;
    }

    public Stream<String> secrets() {
        return foreign == null ? Stream.empty() : foreign.options().secrets();
    }
}
