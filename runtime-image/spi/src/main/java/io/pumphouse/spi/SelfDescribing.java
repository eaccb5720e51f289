package io.pumphouse.spi;

import io.pumphouse.model.type.Column;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;

/** A format whose files declare their columns. */
public interface SelfDescribing extends Format {
    /**
     * With types that hold every value. The channel stays open.
     *
     * @throws BadValueException if it is no whole file of this format
     */
    List<Column> columns(SeekableByteChannel file) throws IOException;
}
