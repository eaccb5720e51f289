package io.pumphouse.engine.expression;

import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.Vector;

/** The small operations on strings and lists that generated code calls. */
public final class Operations {
    private Operations() {}

    public static void concat(BytesVector left, int i, BytesVector right, int j, BytesVector out) {
        out.allocate(0, left.lengths[i] + right.lengths[j]);
        System.arraycopy(left.arrays[i], left.starts[i], out.arrays[0], out.starts[0], left.lengths[i]);
        System.arraycopy(
                right.arrays[j], right.starts[j], out.arrays[0], out.starts[0] + left.lengths[i], right.lengths[j]);
    }

    /** The place among the array's children of the element with this number, from 1; or -1. */
    public static int findElement(ListVector array, int row, long number) {
        return number < 1 || number > array.lengths[row] ? -1 : array.starts[row] + (int) number - 1;
    }

    /** The place among the map's children of the last entry with this key, or -1. */
    public static int findKey(ListVector map, int row, Vector key, int keyRow, Ordering ordering) {
        for (int entry = map.starts[row] + map.lengths[row] - 1; entry >= map.starts[row]; entry--) {
            if (ordering.compare(map.children[0], entry, key, keyRow) == 0) {
                return entry;
            }
        }
        return -1;
    }

    public static long find(ListVector list, int row, Vector value, int valueRow, Ordering ordering) {
        for (int i = 0; i < list.lengths[row]; i++) {
            int entry = list.starts[row] + i;
            if (!list.children[0].nulls[entry] && ordering.compare(list.children[0], entry, value, valueRow) == 0) {
                return i + 1L;
            }
        }
        return 0;
    }

    public static void keys(ListVector map, int row, ListVector out) {
        out.begin(0);
        addAll(map, row, 0, out);
    }

    public static void values(ListVector map, int row, ListVector out) {
        out.begin(0);
        addAll(map, row, 1, out);
    }

    public static void append(ListVector first, int i, ListVector second, int j, ListVector out) {
        out.begin(0);
        addAll(first, i, 0, out);
        addAll(second, j, 0, out);
    }

    private static void addAll(ListVector list, int row, int child, ListVector out) {
        for (int i = 0; i < list.lengths[row]; i++) {
            out.children[0].copy(out.addEntry(0), list.children[child], list.starts[row] + i);
        }
    }

    public static long floorToMultiple(long interval, long unit) {
        long floor = Digits.plus(interval, -Math.floorMod(interval, unit));
        if (floor == Digits.TOO_MANY) {
            throw ExactType.outOfRange(SqlType.INTERVAL);
        }
        return floor;
    }

    public static boolean converts(Conversion conversion, Vector value, int row, Vector out) {
        try {
            conversion.apply(value, row, out, 0);
            return true;
        } catch (BadValueException e) {
            return false;
        }
    }

    /** Searches one-row vectors that are in order. */
    public static boolean contains(Vector[] sorted, Vector value, int row, Ordering ordering) {
        int low = 0;
        int high = sorted.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = ordering.compare(sorted[middle], 0, value, row);
            if (order == 0) {
                return true;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return false;
    }

    public static void setNull(Column column, Vector vector, int row) {
        if (!column.nullable()) {
            throw new BadValueException("the value is NULL, but " + column.name() + " is NOT NULL");
        }
        vector.setNull(row);
    }
}
