package io.pumphouse.engine.codec;

import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.ValueText;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One row that describes its own columns, so that it can be read after its stream was edited. */
public record StoredRow(List<Column> columns, byte[] encoded) {
    /** Stores the columns at these places. */
    public static StoredRow of(List<Column> columns, List<Integer> places, Batch batch, int row) {
        Vector[] kept = places.stream().map(place -> batch.columns()[place]).toArray(Vector[]::new);
        ByteOutput out = new ByteOutput();
        BatchEncoder.encode(batch.withColumns(kept).select(new int[] {row}, 1), out);
        return new StoredRow(places.stream().map(columns::get).toList(), out.toByteArray());
    }

    public static StoredRow of(List<Column> columns, Batch batch, int row) {
        return of(columns, IntStream.range(0, columns.size()).boxed().toList(), batch, row);
    }

    /** The row with these columns, if it fits them. */
    public Optional<Batch> as(List<Column> wanted) {
        return ColumnMapping.between(columns, wanted).map(mapping -> mapping.apply(batch()));
    }

    public Batch batch() {
        return new BatchDecoder(columns).decode(ByteBuffer.wrap(encoded));
    }

    /** Such as {@code id=7, city=Oslo}. */
    public String text() {
        Vector[] values = batch().columns();
        return IntStream.range(0, values.length)
                .mapToObj(i -> columns.get(i).name() + "=" + ValueText.display(values[i], 0))
                .collect(Collectors.joining(", "));
    }
}
