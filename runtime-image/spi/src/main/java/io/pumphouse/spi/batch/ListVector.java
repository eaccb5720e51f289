package io.pumphouse.spi.batch;

import io.pumphouse.model.type.SqlType;
import java.util.Arrays;

/** ARRAY and MAP. A value is a run of entries in the children: the elements, or the keys and the values. */
public final class ListVector extends Vector {
    public final Vector[] children;
    public int[] starts = new int[0];
    public int[] lengths = new int[0];

    private int entries;

    ListVector(SqlType type) {
        super(type);
        children = Vector.of(type.children());
    }

    /** Makes the row an empty list, to which {@link #addEntry} adds until another row begins. */
    public void begin(int row) {
        starts[row] = entries;
        lengths[row] = 0;
        nulls[row] = false;
    }

    /** Returns the new entry's place in the children. */
    public int addEntry(int row) {
        for (Vector child : children) {
            child.reserve(entries + 1);
        }
        lengths[row]++;
        return entries++;
    }

    @Override
    public void reset() {
        entries = 0;
        for (Vector child : children) {
            child.reset();
        }
    }

    @Override
    void grow(int capacity) {
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        ListVector list = (ListVector) source;
        begin(row);
        for (int i = 0; i < list.lengths[sourceRow]; i++) {
            int entry = addEntry(row);
            for (int child = 0; child < children.length; child++) {
                children[child].copy(entry, list.children[child], list.starts[sourceRow] + i);
            }
        }
    }
}
