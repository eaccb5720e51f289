package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** The newest rows of one key of a ROWS frame, or of the whole side. */
final class Partition {
    /** The {@link #due} time of rows that stay for ever. */
    static final long NEVER = Long.MAX_VALUE;

    private static final int EMPTY_BYTES = 400;
    private static final int ROW_OVERHEAD_BYTES = 64;

    /** One row, in its stored form. */
    static final class Row {
        final long number;
        final int hash;
        byte[] stored;
        boolean unsaved;

        Row(long number, byte[] stored) {
            this.number = number;
            this.stored = stored;
            hash = RowCodec.hash(stored);
        }
    }

    /** Oldest first. */
    final Deque<Row> rows = new ArrayDeque<>();

    final byte[] key;
    long due = NEVER;

    private final int group;
    private final SideKeys keys;
    private long next;
    /** The stored rows have the numbers from this one up to {@link #storedEnd}. */
    private long storedStart;

    private long storedEnd;
    private long storedDue = NEVER;
    private long rowBytes;

    /** Reads what is stored of it. */
    Partition(int group, byte[] key, SideKeys keys, StateReader state) {
        this.group = group;
        this.key = key;
        this.keys = keys;
        state.scan(rowKey(0), rowKey(Long.MAX_VALUE), (name, stored) -> {
            next = ByteBuffer.wrap(name).getLong(name.length - Long.BYTES);
            add(stored).unsaved = false;
        });
        storedStart = firstNumber();
        storedEnd = next;
    }

    void restoreDue(long time) {
        due = time;
        storedDue = time;
    }

    Row add(byte[] stored) {
        Row row = new Row(next++, stored);
        row.unsaved = true;
        rows.add(row);
        rowBytes += ROW_OVERHEAD_BYTES + stored.length;
        return row;
    }

    Row removeOldest() {
        Row row = rows.remove();
        rowBytes -= ROW_OVERHEAD_BYTES + row.stored.length;
        return row;
    }

    private long firstNumber() {
        return next - rows.size();
    }

    void checkpoint(StateWriter writer) {
        for (long number = storedStart; number < Math.min(storedEnd, firstNumber()); number++) {
            writer.delete(rowKey(number));
        }
        storedStart = firstNumber();
        storedEnd = next;
        for (Row row : rows) {
            if (row.unsaved) {
                writer.put(rowKey(row.number), row.stored);
                row.unsaved = false;
            }
        }
        if (due != storedDue) {
            if (storedDue != NEVER) {
                writer.delete(dueKey(storedDue));
            }
            if (due != NEVER) {
                writer.put(dueKey(due), new byte[0]);
            }
            storedDue = due;
        }
    }

    private byte[] rowKey(long number) {
        return keys.begin(group, SideKeys.COUNTED, key.length + Long.BYTES)
                .put(key)
                .putLong(number)
                .array();
    }

    private byte[] dueKey(long time) {
        return keys.begin(group, SideKeys.COUNTED_UNTIL, Long.BYTES + key.length)
                .putLong(SideKeys.sortable(time))
                .put(key)
                .array();
    }

    /** The partition's key, from one of {@link SideKeys#COUNTED_UNTIL}. */
    static byte[] keyOf(byte[] dueKey) {
        return Arrays.copyOfRange(dueKey, SideKeys.PREFIX_BYTES + Long.BYTES, dueKey.length);
    }

    long heapBytes() {
        return EMPTY_BYTES + key.length + rowBytes;
    }
}
