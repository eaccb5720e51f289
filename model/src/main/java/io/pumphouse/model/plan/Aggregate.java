package io.pumphouse.model.plan;

import io.pumphouse.model.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate call. The numbers are places of input columns.
 *
 * @param argument null for COUNT(*)
 * @param filter a BOOLEAN that must be true
 * @param by what orders the rows, for the kinds that need an order; a row is skipped where it is NULL
 * @param keepsNulls otherwise a row is skipped where the argument is NULL
 * @param constant the n of an NTH kind, the half-life in microseconds, or the separator
 */
public record Aggregate(
        Kind kind,
        @Nullable Integer argument,
        @Nullable Integer filter,
        SqlType type,
        @Nullable Integer by,
        boolean distinct,
        boolean keepsNulls,
        @Nullable String constant) {
    public Aggregate(Kind kind, @Nullable Integer argument, @Nullable Integer filter, SqlType type) {
        this(kind, argument, filter, type, null, false, false, null);
    }

    public enum Kind {
        COUNT,
        SUM,
        AVG,
        MIN,
        MAX,
        /** This and the next four take a DOUBLE. */
        VAR_POP,
        VAR_SAMP,
        STDDEV_POP,
        STDDEV_SAMP,
        EXP_AVG,
        /** Of equal rows, the first. */
        MIN_BY,
        /** Of equal rows, the last. */
        MAX_BY,
        /** This and the next need their rows in order. */
        NTH_FROM_FIRST,
        NTH_FROM_LAST,
        LISTAGG,
        ARRAY_AGG,
        APPROX_COUNT_DISTINCT
    }
}
