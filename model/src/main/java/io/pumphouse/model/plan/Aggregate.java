package io.pumphouse.model.plan;

import io.pumphouse.model.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate call. NULL arguments are skipped.
 *
 * @param argument the place of an input column; null for COUNT(*)
 * @param filter the place of a BOOLEAN input column that must be true
 */
public record Aggregate(
        Kind kind, @Nullable Integer argument, @Nullable Integer filter, SqlType type) {
    public enum Kind {
        COUNT,
        SUM,
        AVG,
        MIN,
        MAX
    }
}
