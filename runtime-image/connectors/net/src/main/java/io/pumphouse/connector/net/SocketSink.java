package io.pumphouse.connector.net;

import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Guarantee;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes rows to a connection. A round fails, and so is sent again, if the peer may have missed any of it. */
final class SocketSink implements Sink {
    static final Delivery DELIVERY = new Delivery(Guarantee.BEST_EFFORT, "plain TCP does not acknowledge rows");

    private static final int SEND_BYTES = 64 * 1024;

    private final Connection connection;
    private final Formatter formatter;
    private final byte[] separator;
    private final ByteOutput unsent = new ByteOutput();

    SocketSink(Connection connection, Formatter formatter) {
        this.connection = connection;
        this.formatter = formatter;
        this.separator = formatter.separator();
    }

    @Override
    public Optional<Marker> recover(@Nullable String prepared) {
        formatter.begin(unsent);
        return Optional.empty();
    }

    @Override
    public Delivery delivery() {
        return DELIVERY;
    }

    @Override
    public void write(Batch batch, Refusals refusals) throws IOException {
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            try {
                formatter.format(batch, row, unsent);
                unsent.write(separator);
            } catch (BadValueException e) {
                refusals.refuse(row, e.getMessage());
            }
            if (unsent.size() >= SEND_BYTES) {
                flush();
            }
        }
    }

    @Override
    public void flush() throws IOException {
        if (unsent.size() > 0) {
            connection.send(unsent.array(), unsent.size());
            unsent.resize(0);
        }
    }

    @Override
    public String prepare(Marker marker, boolean last) throws IOException {
        flush();
        connection.confirm();
        return "";
    }

    @Override
    public void commit() {}

    @Override
    public void close() throws IOException {
        connection.close();
    }
}
