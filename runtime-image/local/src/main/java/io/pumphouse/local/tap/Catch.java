package io.pumphouse.local.tap;

import io.pumphouse.engine.codec.StoredRow;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.report.TapPage;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rows that one tap holds until it is read. The pipeline only copies them; the reader's thread spells them. */
final class Catch {
    static final int MOST_ROWS = 1000;

    private static final int MOST_BYTES = 256 << 10;

    private record Caught(long rowtime, StoredRow row) {}

    volatile Set<TapTarget.Point> points = Set.of();
    volatile long readAtMillis;

    private List<Caught> rows = new ArrayList<>();
    private long bytes;
    private long dropped;

    synchronized void add(List<Column> columns, List<Integer> places, Batch batch) {
        int taken = 0;
        for (; taken < batch.count() && rows.size() < MOST_ROWS && bytes < MOST_BYTES; taken++) {
            int row = batch.rows()[taken];
            StoredRow copy = StoredRow.of(columns, places, batch, row);
            rows.add(new Caught(batch.rowtimes()[row], copy));
            bytes += copy.encoded().length;
        }
        dropped += batch.count() - taken;
    }

    TapPage take(SecretMask mask, boolean fresh, List<String> notes) {
        List<Caught> taken;
        long missed;
        synchronized (this) {
            taken = rows;
            missed = dropped;
            rows = new ArrayList<>();
            bytes = 0;
            dropped = 0;
        }
        List<TapPage.Rows> runs = new ArrayList<>();
        JsonValues json = new JsonValues(mask);
        for (Caught caught : taken) {
            List<String> columns =
                    caught.row.columns().stream().map(Column::name).toList();
            if (runs.isEmpty() || !runs.get(runs.size() - 1).columns().equals(columns)) {
                runs.add(new TapPage.Rows(columns, new ArrayList<>()));
            }
            List<String> values = Stream.of(caught.row.batch().columns())
                    .map(column -> json.of(column, 0))
                    .toList();
            runs.get(runs.size() - 1).rows().add(new TapPage.Row(caught.rowtime, values));
        }
        return new TapPage(runs, missed, fresh, notes);
    }
}
