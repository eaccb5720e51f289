package io.pumphouse.engine.step;

import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import java.util.List;

/**
 * The {@link GroupKeys} of the next rows of a batch. With many keys, waiting for memory is most of a row's cost, and a
 * table that knows the hashes ahead can wait for many rows at once.
 */
public final class KeysAhead {
    private static final int ROWS = 128;
    private static final int BYTES = 64 << 10;

    private final GroupKeys keys;
    private final int[] starts = new int[ROWS];
    private final int[] lengths = new int[ROWS];
    private final int[] hashes = new int[ROWS];
    private final ByteOutput key = new ByteOutput();
    private int count;

    public KeysAhead(List<Integer> columns) {
        keys = new GroupKeys(columns);
    }

    /** Takes one row or more from this place in the selection, and numbers them from 0. */
    public void encode(Batch batch, int from) {
        int most = Math.min(ROWS, batch.count() - from);
        keys.bytes.resize(0);
        for (count = 0; count < most && keys.bytes.size() < BYTES; count++) {
            starts[count] = keys.bytes.size();
            lengths[count] = keys.appendPadded(batch.columns(), batch.rows()[from + count]);
        }
        for (int i = 0; i < count; i++) {
            hashes[i] = GroupKeys.hash(keys.bytes.array(), starts[i], lengths[i]);
        }
    }

    public int count() {
        return count;
    }

    public int hash(int number) {
        return hashes[number];
    }

    /** Valid until the next call. */
    public ByteOutput key(int number) {
        key.resize(0);
        key.write(keys.bytes.array(), starts[number], lengths[number]);
        return key;
    }
}
