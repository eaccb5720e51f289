package io.pumphouse.spi;

import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Guarantee;
import java.io.IOException;

/** Reaches one kind of outside system. Creating one loads no client library. */
public interface Connector {
    ConnectorSpec spec();

    /** What its source or sink offers with these options, without connecting. The outside system may allow less. */
    default Delivery delivery(Direction direction, Options options) {
        return new Delivery(
                Guarantee.BEST_EFFORT, "the " + spec().type() + " connector promises nothing before it connects");
    }

    /** Called only for a direction that the spec declares. It may block. */
    Source openSource(SourceContext context) throws IOException;

    /** Called only for a direction that the spec declares. It may block. */
    Sink openSink(SinkContext context) throws IOException;
}
