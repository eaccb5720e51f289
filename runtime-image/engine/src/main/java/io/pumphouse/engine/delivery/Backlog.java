package io.pumphouse.engine.delivery;

import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import java.util.List;

/** The rows on their way to one sink, in a log whose positions only grow. Another thread may be adding to it. */
public interface Backlog {
    /** One batch, valid until the next is read, and the position after it. */
    record Entry(Batch batch, long next) {}

    long end();

    /** The rows before this are part of a checkpoint. It is raised before anything is added beyond it. */
    long durable();

    /** The columns of the batch at a position, or of the next one to come. */
    List<Column> columnsAt(long position);

    Entry read(long position);

    /** The rows before this will not be asked for again. */
    void release(long position);
}
