package io.pumphouse.spi;

import io.pumphouse.model.catalog.ConnectorSpec;
import java.io.IOException;

/** Reaches one kind of outside system. Creating one loads no client library. */
public interface Connector {
    ConnectorSpec spec();

    /** Called only for a direction that the spec declares. It may block. */
    Source openSource(SourceContext context) throws IOException;

    /** Called only for a direction that the spec declares. It may block. */
    Sink openSink(SinkContext context) throws IOException;
}
