package io.pumphouse.local.sim;

import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.value.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class SimSink implements Sink {
    private final Table table;
    private final Faults faults;
    private final List<String> round = new ArrayList<>();
    private Marker marker;
    private String name;

    SimSink(Table table, Faults faults) {
        this.table = table;
        this.faults = faults;
    }

    private void call(String point) throws IOException {
        if (table.down) {
            throw new IOException("connection refused");
        }
        faults.call(point);
    }

    @Override
    public Optional<Marker> recover(String prepared) throws IOException {
        call("in a sink's recovery");
        table.recoveredFrom = prepared;
        if (table.lostOpenRows && prepared != null) {
            throw new TroubleException(Trouble.Reason.STATE_LOST, "its open file is gone");
        }
        if (!table.twoPhase || prepared == null) {
            return Optional.ofNullable(table.marker);
        }
        publish(prepared);
        String[] parts = prepared.split(" ", -1);
        return Optional.of(new Marker(parts[0], Long.parseLong(parts[1])));
    }

    @Override
    public Delivery delivery() {
        return Delivery.EXACTLY_ONCE;
    }

    @Override
    public void write(Batch batch, Refusals refusals) throws IOException {
        call("in a sink's write");
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            String text = Stream.of(batch.columns())
                    .map(column -> column.type.kind() == TypeKind.TIMESTAMP && !column.nulls[row]
                            ? Long.toString((((LongVector) column).values[row] - SimScheduler.START_MICROS) / 1_000_000)
                            : column instanceof BytesVector bytes && !bytes.nulls[row]
                                    ? bytes.text(row)
                                    : ValueText.display(column, row))
                    .collect(Collectors.joining(","));
            if (table.refuses.test(text)) {
                refusals.refuse(row, "the sink will not have it");
            } else {
                round.add(text);
            }
        }
    }

    @Override
    public void flush() {}

    @Override
    public String prepare(Marker reached, boolean last) throws IOException {
        call("before a sink prepares");
        marker = reached;
        name = reached.stateId() + " " + reached.sequence() + " " + table.rounds++;
        table.prepared.put(name, List.copyOf(round));
        round.clear();
        return table.twoPhase ? name : "";
    }

    @Override
    public void commit() throws IOException {
        call("before a sink commits");
        publish(name);
        table.marker = table.twoPhase ? null : marker;
        call("after a sink commits");
    }

    private void publish(String prepared) {
        table.rows.addAll(table.prepared.getOrDefault(prepared, List.of()));
        table.prepared.remove(prepared);
    }

    @Override
    public void close() {}
}
