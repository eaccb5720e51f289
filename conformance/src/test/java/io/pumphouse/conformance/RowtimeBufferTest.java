package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.order.RowtimeBuffer;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The buffer releases what a stable sort would, whatever happens to it meanwhile. */
class RowtimeBufferTest {
    private static final List<Column> COLUMNS = Session.COMPILER.columns("arrival BIGINT, tags ARRAY<VARCHAR>");

    private record Row(long time, long arrival, String tag) {}

    private final MemoryState state = new MemoryState();

    private static RowtimeBuffer restored(MemoryState state) {
        return new RowtimeBuffer(COLUMNS, List.of(0), state, 7);
    }

    @Property(tries = 40, seed = "4")
    void rowsLeaveInOrderOfTimeThenOfArrival(@ForAll long seed) {
        Random random = new Random(seed);
        MemoryState stored = new MemoryState();
        RowtimeBuffer buffer = restored(stored);
        int disorder = 1 + random.nextInt(3) * random.nextInt(300);
        List<Row> sent = new ArrayList<>();
        List<Row> released = new ArrayList<>();
        long watermark = -1_000;
        for (int turn = 0; turn < 30; turn++) {
            List<Row> rows = new ArrayList<>();
            for (int i = random.nextInt(random.nextInt(8) == 0 ? 3_000 : 30); i >= 0; i--) {
                rows.add(new Row(
                        watermark + rows.size() / 20 + random.nextInt(disorder), sent.size() + rows.size(), "t" + i));
            }
            add(buffer, rows);
            sent.addAll(rows);
            if (random.nextBoolean()) {
                long upTo = watermark + random.nextInt(40);
                buffer.release(upTo, batch -> take(batch, released));
                assertThat((long) released.size())
                        .isEqualTo(
                                sent.stream().filter(row -> row.time() <= upTo).count());
                watermark = upTo;
            }
            if (random.nextInt(3) == 0) {
                buffer.checkpoint(stored);
                buffer.evict();
                buffer = random.nextBoolean() ? restored(stored) : buffer;
            } else if (random.nextBoolean()) {
                buffer.checkpoint(stored);
            }
        }
        buffer.release(Receiver.END_OF_TIME, batch -> take(batch, released));
        buffer.checkpoint(stored);

        assertThat(released)
                .isEqualTo(sent.stream()
                        .sorted(Comparator.comparingLong(Row::time))
                        .toList());
        assertThat(stored.entries).as("only the time of each key group").hasSize(GroupKeys.KEY_GROUPS);
        assertThat(restored(stored).lateBefore())
                .isEqualTo(released.get(released.size() - 1).time());
    }

    @Test
    void rowsAreWrittenOnceAndEvictionFreesThem() {
        RowtimeBuffer buffer = restored(state);
        add(
                buffer,
                LongStream.range(0, 20_000).mapToObj(i -> new Row(i, i, "tag")).toList());
        buffer.checkpoint(state);
        assertThat(buffer.heapBytes()).isGreaterThan(500_000);

        state.writes = 0;
        add(buffer, List.of(new Row(20_000, 20_000, "tag")));
        buffer.checkpoint(state);
        assertThat(state.writes).isEqualTo(2);

        buffer.evict();
        assertThat(buffer.heapBytes()).isLessThan(1_000);
        assertThat(buffer.earliest()).isZero();
    }

    /** Spoils the strings afterwards, as a source that uses its storage again does. */
    private static void add(RowtimeBuffer buffer, List<Row> rows) {
        Vector[] columns = Vector.of(COLUMNS);
        Stream.of(columns).forEach(column -> column.reserve(rows.size()));
        ListVector tags = (ListVector) columns[1];
        BytesVector strings = (BytesVector) tags.children[0];
        for (int i = 0; i < rows.size(); i++) {
            ((LongVector) columns[0]).set(i, rows.get(i).arrival());
            tags.begin(i);
            strings.set(tags.addEntry(i), rows.get(i).tag());
        }
        buffer.add(Batch.dense(columns, rows.stream().mapToLong(Row::time).toArray(), rows.size(), Origins.NONE));
        IntStream.range(0, rows.size()).forEach(i -> Arrays.fill(strings.arrays[i], (byte) '?'));
    }

    private static void take(Batch batch, List<Row> rows) {
        assertThat(batch.count()).isBetween(1, 1_024);
        ListVector tags = (ListVector) batch.columns()[1];
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            String tag = ((BytesVector) tags.children[0]).text(tags.starts[row]);
            rows.add(new Row(batch.rowtimes()[row], ((LongVector) batch.columns()[0]).values[row], tag));
        }
    }
}
