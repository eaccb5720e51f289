package io.pumphouse.engine.expression;

import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.Vector;

/** What the generated class extends. The class has its own copy of the loop, so that the JIT inlines each row's work. */
public abstract class RowLoop {
    /** Takes a row that failed. */
    public interface Failures {
        /** The part is the projection that failed, or -1 for the condition. */
        void fail(int row, int part, BadValueException cause);
    }

    protected long[] rowtimes = new long[0];
    protected Vector[] columns = new Vector[0];
    protected Object[] constants = new Object[0];
    protected int part;

    /** Counts the rows, so that a repeated expression knows whether its value is this row's. */
    protected long turn;

    /** Fills the fields from {@link #constants}. */
    protected abstract void initialize();

    /** Computes the rows, lists those that pass in {@code kept}, and returns their number. */
    protected abstract int run(int[] rows, int count, int[] kept, Failures failures);
}
