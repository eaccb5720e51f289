package io.pumphouse.spi.batch;

import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column. The arrays are public for the hot loops, and are replaced when the vector grows. A setter
 * clears the row's null flag; whoever writes an array directly sets {@code nulls[row]} too.
 */
public abstract sealed class Vector
        permits LongVector, DoubleVector, BytesVector, WideDecimalVector, ListVector, RowVector {
    public final SqlType type;
    public boolean[] nulls = new boolean[0];

    Vector(SqlType type) {
        this.type = type;
    }

    /** An empty vector; {@link #reserve} makes room. */
    public static Vector of(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, INTERVAL, INTERVAL_MONTHS ->
                new LongVector(type);
            case DECIMAL -> type.isWideDecimal() ? new WideDecimalVector(type) : new LongVector(type);
            case REAL, DOUBLE -> new DoubleVector(type);
            case CHAR, VARCHAR, BINARY, VARBINARY -> new BytesVector(type);
            case ARRAY, MAP -> new ListVector(type);
            case ROW -> new RowVector(type);
        };
    }

    public static Vector[] of(List<Column> columns) {
        return columns.stream().map(column -> of(column.type())).toArray(Vector[]::new);
    }

    /** Makes room for this many rows, keeping the values. */
    public final void reserve(int rows) {
        if (rows > nulls.length) {
            int capacity = Math.max(rows, nulls.length * 2);
            nulls = Arrays.copyOf(nulls, capacity);
            grow(capacity);
        }
    }

    public final void setNull(int row) {
        nulls[row] = true;
    }

    /** Copies a value or a NULL from a vector of the same class. Strings are shared, so the source must outlive the copy. */
    public final void copy(int row, Vector source, int sourceRow) {
        nulls[row] = source.nulls[sourceRow];
        if (!nulls[row]) {
            copyValue(row, source, sourceRow);
        }
    }

    /** As {@link #copy}, for a run of rows. */
    public void copyRun(int row, Vector source, int sourceRow, int count) {
        for (int i = 0; i < count; i++) {
            copy(row + i, source, sourceRow + i);
        }
    }

    /** As {@link #copy}, for each of the first rows that has a source: {@code sources[row][column]}. */
    public void gather(Vector[] @Nullable [] sources, int column, int[] sourceRows, int count) {
        for (int row = 0; row < count; row++) {
            Vector[] source = sources[row];
            if (source != null) {
                copy(row, source[column], sourceRows[row]);
            }
        }
    }

    /** Gives up all values, so that their storage can be used again. */
    public void reset() {}

    abstract void grow(int capacity);

    abstract void copyValue(int row, Vector source, int sourceRow);
}
