package io.pumphouse.engine.function;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.Vector;

/** A VARCHAR ARRAY where it lies in its vector. A built-in function that gives one is void, and fills its first parameter. */
public final class Texts {
    static final SqlType TYPE = SqlType.array(SqlType.VARCHAR);

    private final Text element = new Text();
    private ListVector list = (ListVector) Vector.of(TYPE);
    private int row;

    public Texts load(ListVector vector, int row) {
        this.list = vector;
        this.row = row;
        return this;
    }

    /** Becomes row 0 of the vector, with no elements yet. */
    public void begin(ListVector out) {
        load(out, 0);
        out.begin(0);
    }

    /** Goes on referring to the bytes. */
    void add(byte[] bytes, int from, int to) {
        int entry = list.addEntry(row);
        ((BytesVector) list.children[0]).set(entry, bytes, from, to - from);
    }

    int size() {
        return list.lengths[row];
    }

    boolean isNull(int index) {
        return list.children[0].nulls[list.starts[row] + index];
    }

    /** Valid until the next call. */
    Text get(int index) {
        return element.load((BytesVector) list.children[0], list.starts[row] + index);
    }
}
