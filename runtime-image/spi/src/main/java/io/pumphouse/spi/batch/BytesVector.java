package io.pumphouse.spi.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.type.SqlType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Text, as valid UTF-8, and binary strings. A value is a slice of an array, often the one that the source read. */
public final class BytesVector extends Vector {
    public byte[][] arrays = new byte[0][];
    public int[] starts = new int[0];
    public int[] lengths = new int[0];

    private byte[] arena = new byte[0];
    private int arenaUsed;

    BytesVector(SqlType type) {
        super(type);
    }

    /** Refers to the bytes, which must not change while the vector holds them. */
    public void set(int row, byte[] array, int start, int length) {
        arrays[row] = array;
        starts[row] = start;
        lengths[row] = length;
        nulls[row] = false;
    }

    public void set(int row, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        set(row, utf8, 0, utf8.length);
    }

    public void setCopy(int row, byte[] array, int start, int length) {
        allocate(row, length);
        Words.copy(array, start, arena, starts[row], length);
    }

    /** Gives the row a slice of the vector's own storage, for the caller to fill. */
    public void allocate(int row, int length) {
        if (arena.length - arenaUsed < Math.max(length, Words.SLACK)) {
            // Earlier rows keep the old array alive, so nothing is copied.
            arena = new byte[Math.max(length, Math.min(1 << 20, 2 * arena.length + 256))];
            arenaUsed = 0;
        }
        set(row, arena, arenaUsed, length);
        arenaUsed += length;
    }

    public String text(int row) {
        return new String(arrays[row], starts[row], lengths[row], UTF_8);
    }

    public byte[] bytes(int row) {
        return Arrays.copyOfRange(arrays[row], starts[row], starts[row] + lengths[row]);
    }

    @Override
    public void reset() {
        arenaUsed = 0;
        Arrays.fill(arrays, arena);
    }

    @Override
    public void copyRun(int row, Vector source, int sourceRow, int count) {
        BytesVector from = (BytesVector) source;
        System.arraycopy(from.nulls, sourceRow, nulls, row, count);
        System.arraycopy(from.arrays, sourceRow, arrays, row, count);
        System.arraycopy(from.starts, sourceRow, starts, row, count);
        System.arraycopy(from.lengths, sourceRow, lengths, row, count);
    }

    @Override
    public void gather(Vector[] @Nullable [] sources, int column, int[] sourceRows, int count) {
        for (int row = 0; row < count; row++) {
            Vector[] source = sources[row];
            if (source != null) {
                BytesVector from = (BytesVector) source[column];
                nulls[row] = from.nulls[sourceRows[row]];
                arrays[row] = from.arrays[sourceRows[row]];
                starts[row] = from.starts[sourceRows[row]];
                lengths[row] = from.lengths[sourceRows[row]];
            }
        }
    }

    @Override
    void grow(int capacity) {
        arrays = Arrays.copyOf(arrays, capacity);
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        BytesVector bytes = (BytesVector) source;
        set(row, bytes.arrays[sourceRow], bytes.starts[sourceRow], bytes.lengths[sourceRow]);
    }
}
