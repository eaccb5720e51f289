package io.pumphouse.cli.testing.standin;

import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.batch.Batch;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands on a copy of each row at once. A {@link BadValueException} refuses the row. */
record RowSink(List<Column> columns, Consumer<Row> taker) implements Sink {
    @Override
    public Optional<Marker> recover(@Nullable String prepared) {
        return Optional.empty();
    }

    @Override
    public Delivery delivery() {
        return Delivery.EXACTLY_ONCE;
    }

    @Override
    public void write(Batch batch, Refusals refusals) {
        for (int i = 0; i < batch.count(); i++) {
            try {
                taker.accept(Row.copyOf(columns, batch, batch.rows()[i]));
            } catch (BadValueException e) {
                refusals.refuse(batch.rows()[i], String.valueOf(e.getMessage()));
            }
        }
    }

    @Override
    public void flush() {}

    @Override
    public String prepare(Marker marker, boolean last) {
        return "";
    }

    @Override
    public void commit() {}

    @Override
    public void close() {}
}
