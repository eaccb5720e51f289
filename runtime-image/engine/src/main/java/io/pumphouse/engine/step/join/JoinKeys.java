package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Vector;
import java.util.List;

/** Hashes the columns that a join compares for equality. */
final class JoinKeys {

    private final int[] places;
    private final GroupKeys keys;
    private int[] hashes = new int[0];

    JoinKeys(List<Integer> places) {
        this.places = places.stream().mapToInt(Integer::intValue).toArray();
        keys = new GroupKeys(places);
    }

    /** Indexed as the batch's vectors are, and valid until the next call. */
    int[] hash(Batch batch) {
        if (hashes.length < batch.extent()) {
            hashes = new int[2 * batch.extent()];
        }
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            hashes[row] = keys.encode(batch.columns(), row) | (hasNull(batch.columns(), row) ? Integer.MIN_VALUE : 0);
        }
        return hashes;
    }

    /** A row with a NULL key matches nothing. The sign of its hash says so, and the rest still gives its key group. */
    static boolean canMatch(int hash) {
        return hash >= 0;
    }

    static int keyGroup(int hash) {
        return GroupKeys.keyGroup(hash & Integer.MAX_VALUE);
    }

    private boolean hasNull(Vector[] columns, int row) {
        for (int place : places) {
            if (columns[place].nulls[row]) {
                return true;
            }
        }
        return false;
    }

    /** Equal exactly when the keys are, and never the start of another key's bytes. */
    byte[] bytes(Vector[] columns, int row) {
        keys.encode(columns, row);
        return keys.bytes.toByteArray();
    }
}
