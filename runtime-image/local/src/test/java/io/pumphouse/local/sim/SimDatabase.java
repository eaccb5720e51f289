package io.pumphouse.local.sim;

import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Database;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.util.List;

/** A database whose tables are all empty. */
record SimDatabase(Faults faults) implements Database {
    @Override
    public ConnectorSpec spec() {
        return new ConnectorSpec(
                "database", List.of(), "", List.of(Direction.SOURCE), true, false, List.of(), List.of(), List.of());
    }

    @Override
    public Database.Table openTable(SourceContext context, List<Column> keys) {
        return new Database.Table() {
            @Override
            public void find(Batch asked, RowBuffer rows) throws IOException {
                faults.call("in a lookup");
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Source runOnce(SourceContext context, String id) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Source openSource(SourceContext context) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Sink openSink(SinkContext context) {
        throw new UnsupportedOperationException();
    }
}
