package io.pumphouse.engine.order;

import io.pumphouse.engine.codec.BatchDecoder;
import io.pumphouse.engine.codec.BatchEncoder;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The stored form of a {@link RowtimeBuffer}. A run's rows are written once, in one piece for each key group:
 *
 * <pre>
 * key group, tag, 0              -> the time before which rows are late
 * key group, tag, 1, run number  -> the time before which the run's rows were released
 * key group, tag, 2, run number  -> the rows, each with its place in the run as a last column
 * </pre>
 */
final class RunStore {
    private static final byte LATE_BEFORE = 0;
    private static final byte HEAD = 1;
    private static final byte ROWS = 2;
    private static final int NUMBER_AT = Short.BYTES + 2;

    private final StateReader state;
    private final byte tag;
    private final List<Column> columns;
    private final List<Column> withPlace;
    private final GroupKeys keys;
    private final int[] keyGroups;

    RunStore(StateReader state, int tag, List<Column> columns, List<Integer> keys) {
        this.state = state;
        this.tag = (byte) tag;
        this.columns = columns;
        this.keys = new GroupKeys(keys);
        withPlace = Stream.concat(columns.stream(), Stream.of(Column.notNull("place", SqlType.BIGINT)))
                .toList();
        keyGroups = keyGroups(keys);
    }

    /** Those that rows with these keys can fall in. */
    static int[] keyGroups(List<Integer> keys) {
        return keys.isEmpty()
                ? new int[] {GroupKeys.keyGroup(new GroupKeys(keys).encode(new Vector[0], 0))}
                : IntStream.range(0, GroupKeys.KEY_GROUPS).toArray();
    }

    long lateBefore() {
        return IntStream.of(keyGroups)
                .mapToObj(group -> state.get(prefix(group, LATE_BEFORE, 0).array()))
                .filter(Objects::nonNull)
                .mapToLong(RunStore::time)
                .max()
                .orElse(Receiver.NO_TIME);
    }

    void putLateBefore(long time, StateWriter writer) {
        for (int group : keyGroups) {
            writer.put(prefix(group, LATE_BEFORE, 0).array(), bytes(time));
        }
    }

    /** The stored runs, without their rows. */
    Collection<Run> runs() {
        Map<Long, Run> runs = new HashMap<>();
        for (int group : keyGroups) {
            state.scan(key(group, HEAD, 0), key(group, HEAD, Long.MAX_VALUE), (key, head) -> {
                Run run = runs.computeIfAbsent(
                        ByteBuffer.wrap(key).getLong(NUMBER_AT), number -> new Run(number, Long.MAX_VALUE));
                run.head = Math.min(run.head, time(head));
                run.storedHead = run.head;
                run.stored.set(group);
            });
        }
        return runs.values();
    }

    /** The rows of an evicted run that are not yet released. */
    Rows load(Run run) {
        Rows pieces = new Rows(withPlace);
        BatchDecoder decoder = new BatchDecoder(withPlace);
        run.stored.stream().forEach(group -> {
            long head = time(stored(group, HEAD, run));
            Batch piece = decoder.decode(ByteBuffer.wrap(stored(group, ROWS, run)));
            int from = 0;
            while (from < piece.count() && piece.rowtimes()[from] < head) {
                from++;
            }
            pieces.append(piece.columns(), piece.rowtimes(), piece.rows(), from, piece.count());
        });
        long[] times = pieces.times;
        long[] places = ((LongVector) pieces.columns[columns.size()]).values;
        int[] order = pieces.order(
                (a, b) -> times[a] == times[b] ? Long.compare(places[a], places[b]) : Long.compare(times[a], times[b]));
        Rows rows = new Rows(columns);
        rows.append(pieces.columns, times, order, 0, order.length);
        return rows;
    }

    private byte[] stored(int group, byte kind, Run run) {
        return Objects.requireNonNull(
                state.get(key(group, kind, run.number)), "the state is damaged: buffered rows are missing");
    }

    void put(Run run, StateWriter writer) {
        boolean isNew = run.stored.isEmpty();
        if (isNew) {
            putRows(run, Objects.requireNonNull(run.rows), writer);
        }
        if (isNew || run.head != run.storedHead) {
            run.stored.stream().forEach(group -> writer.put(key(group, HEAD, run.number), bytes(run.head)));
            run.storedHead = run.head;
        }
    }

    private void putRows(Run run, Rows rows, StateWriter writer) {
        LongVector places = (LongVector) Vector.of(SqlType.BIGINT);
        places.reserve(rows.size);
        byte[] groups = new byte[rows.size];
        int[] counts = new int[GroupKeys.KEY_GROUPS];
        for (int row = run.next; row < rows.size; row++) {
            places.set(row, row);
            groups[row] = (byte) GroupKeys.keyGroup(keys.encode(rows.columns, row));
            counts[groups[row]]++;
            run.stored.set(groups[row]);
        }
        int[][] selections = IntStream.of(counts).mapToObj(int[]::new).toArray(int[][]::new);
        for (int row = rows.size - 1; row >= run.next; row--) {
            selections[groups[row]][--counts[groups[row]]] = row;
        }
        Vector[] vectors = Arrays.copyOf(rows.columns, withPlace.size());
        vectors[columns.size()] = places;
        ByteOutput out = new ByteOutput();
        run.stored.stream().forEach(group -> {
            out.resize(0);
            BatchEncoder.encode(
                    rows.batch(selections[group], selections[group].length).withColumns(vectors), out);
            writer.put(key(group, ROWS, run.number), out.toByteArray());
        });
    }

    void delete(Run run, StateWriter writer) {
        run.stored.stream().forEach(group -> {
            writer.delete(key(group, HEAD, run.number));
            writer.delete(key(group, ROWS, run.number));
        });
    }

    private byte[] key(int group, byte kind, long number) {
        return prefix(group, kind, Long.BYTES).putLong(number).array();
    }

    private ByteBuffer prefix(int group, byte kind, int more) {
        return ByteBuffer.allocate(NUMBER_AT + more)
                .putShort((short) group)
                .put(tag)
                .put(kind);
    }

    /** What the keys of one part of a step's state start with. */
    static byte[] key(int group, int tag) {
        return ByteBuffer.allocate(Short.BYTES + 1)
                .putShort((short) group)
                .put((byte) tag)
                .array();
    }

    static byte[] bytes(long time) {
        return ByteBuffer.allocate(Long.BYTES).putLong(time).array();
    }

    static long time(byte[] bytes) {
        return ByteBuffer.wrap(bytes).getLong();
    }
}
